"""The hangman games that have ended."""

from sqlalchemy import Select, func, select

from misfortune.games.classic import Classic
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games

RECENT_GAMES = 500


async def last_ended(database: Database, guild_id: int, channel_id: int) -> int | None:
    game_id: int | None = await database.value(
        _ended(guild_id).filter_by(channel_id=channel_id).limit(1)
    )
    return game_id


async def recent_words(database: Database, guild_id: int, length: int) -> list[str]:
    """Returns the words of that length that ended a server's latest games, the latest first."""
    latest = _ended(guild_id).limit(RECENT_GAMES).subquery()
    query = select(latest.c.word).where(func.length(latest.c.word) == length)
    return [row.word for row in await database.rows(query.order_by(latest.c.ended_at.desc()))]


def _ended(guild_id: int) -> Select[int, str, float]:
    return (
        select(games.c.id, games.c.word, games.c.ended_at)
        .filter_by(guild_id=guild_id, kind=Classic.kind)
        .where(games.c.ended_at.is_not(None))
        .order_by(games.c.ended_at.desc())
    )
