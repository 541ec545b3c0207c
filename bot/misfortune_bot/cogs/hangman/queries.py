"""The hangman games that have ended."""

from sqlalchemy import func, select

from misfortune.games.classic import Classic
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games

RECENT_GAMES = 500


async def last_settled(database: Database, guild_id: int, channel_id: int) -> int | None:
    """Returns the channel's latest hangman that has ended, or whose house is cornered."""
    query = select(func.max(games.c.id)).where(games.c.won.is_not(None))
    game_id: int | None = await database.value(
        query.filter_by(guild_id=guild_id, channel_id=channel_id, kind=Classic.kind)
    )
    return game_id


async def recent_words(database: Database, guild_id: int, length: int) -> list[str]:
    """Returns the words of that length that ended a server's latest games, the latest first."""
    latest = (
        select(games.c.word, games.c.ended_at)
        .filter_by(guild_id=guild_id, kind=Classic.kind)
        .where(games.c.ended_at.is_not(None))
        .order_by(games.c.ended_at.desc())
        .limit(RECENT_GAMES)
        .subquery()
    )
    query = select(latest.c.word).where(func.length(latest.c.word) == length)
    return [row.word for row in await database.rows(query.order_by(latest.c.ended_at.desc()))]
