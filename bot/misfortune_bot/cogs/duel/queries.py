"""The duels that are waiting for an answer."""

from sqlalchemy import select

from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games


async def open_challenge(
    database: Database, channel_id: int, challenger: int, rival: int
) -> int | None:
    query = select(games.c.id).filter_by(
        channel_id=channel_id, starter_id=challenger, rival_id=rival, turns=0
    )
    game_id: int | None = await database.value(query)
    return game_id
