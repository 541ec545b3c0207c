"""The duels that are waiting for an answer."""

from sqlalchemy import select

from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games


async def open_challenge(database: Database, channel_id: int, **players: int) -> int | None:
    """Returns the latest in the channel that has that `starter_id`, that `rival_id`, or both."""
    query = select(games.c.id).filter_by(channel_id=channel_id, turns=0, **players)
    query = query.where(games.c.rival_id.is_not(None)).order_by(games.c.id.desc())
    game_id: int | None = await database.value(query)
    return game_id
