"""The games that a channel or a server has had."""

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


async def recent_words(database: Database, place: Place) -> list[str]:
    """Returns the words that ended the latest games of a server or a DM, the latest first."""
    query = select(games.c.word).filter_by(guild_id=place.guild_id, kind=Classic.kind)
    if not place.guild_id:
        query = query.filter_by(channel_id=place.channel_id)
    query = query.where(games.c.ended_at.is_not(None)).order_by(games.c.ended_at.desc())
    return [row.word for row in await database.rows(query.limit(RECENT_GAMES))]


async def terms_of(database: Database, game_id: int) -> Terms | None:
    """Returns what was asked for in a hangman or a night, as far as that is still known."""
    query = select(games.c.opening, games.c.list_name, games.c.language).filter_by(id=game_id)
    for row in await database.rows(query.where(games.c.kind.in_([Classic.kind, Night.kind]))):
        if "terms" in row.opening:
            return Terms.load(row.opening["terms"])
        return Terms(list_name=row.list_name, language=row.language)
    return None
