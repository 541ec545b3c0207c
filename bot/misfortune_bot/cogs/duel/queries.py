"""The challenges that have been made."""

from sqlalchemy import select

from misfortune.games.duel import PING_WINDOW, Duel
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


async def challenges_before(database: Database, duel: Duel) -> list[tuple[int, int]]:
    """Returns the challenger and rival of each recent duel by its challenger or with its rival."""
    query = select(games.c.starter_id, games.c.rival_id).where(
        (games.c.starter_id == duel.start.player) | (games.c.rival_id == duel.rival),
        games.c.rival_id.is_not(None),
        games.c.started_at > duel.start.at - PING_WINDOW,
        games.c.id < duel.id,
    )
    return [(row.starter_id, row.rival_id) for row in await database.rows(query)]
