"""The hangman games that have ended."""

from sqlalchemy import func, select

from misfortune.games.classic import Classic, Terms
from misfortune.games.night import Night
from misfortune_bot.chat.place import Place
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games

RECENT_GAMES = 500


async def last_settled(database: Database, place: Place) -> int | None:
    """Returns the channel's latest night or hangman that has ended, or whose house is cornered."""
    hangman = (games.c.kind == Classic.kind) & games.c.won.is_not(None)
    night = (games.c.kind == Night.kind) & games.c.ended_at.is_not(None)
    query = select(func.max(games.c.id)).where(hangman | night)
    game_id: int | None = await database.value(
        query.filter_by(guild_id=place.guild_id, channel_id=place.channel_id)
    )
    return game_id


async def recent_words(database: Database, length: int, **where: int) -> list[str]:
    """Returns the words of that length that ended the latest games there, the latest first."""
    latest = (
        select(games.c.word, games.c.ended_at)
        .filter_by(**where, kind=Classic.kind)
        .where(games.c.ended_at.is_not(None))
        .order_by(games.c.ended_at.desc())
        .limit(RECENT_GAMES)
        .subquery()
    )
    query = select(latest.c.word).where(func.length(latest.c.word) == length)
    return [row.word for row in await database.rows(query.order_by(latest.c.ended_at.desc()))]


async def terms_of(database: Database, game_id: int) -> Terms | None:
    """Returns what was asked for in a hangman or a night, as far as that is still known."""
    query = select(games.c.opening, games.c.list_name, games.c.language).filter_by(id=game_id)
    for row in await database.rows(query.where(games.c.kind.in_([Classic.kind, Night.kind]))):
        if "terms" in row.opening:
            return Terms.load(row.opening["terms"])
        return Terms(list_name=row.list_name, language=row.language)
    return None
