"""The days in a row on which a player has won the daily. A streak outlives its erased games."""

from sqlalchemy import Executable, select, update

from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games


async def daily_streak(database: Database, player_id: int, day: int) -> int:
    """Counts the days won in a row, up to that one, in whichever language."""
    query = select(games.c.day, games.c.streak_before).filter_by(starter_id=player_id, won=True)
    won = {
        row.day: row.streak_before for row in await database.rows(query.where(games.c.day <= day))
    }
    stored = next(back for back in range(len(won) + 1) if day - back not in won)
    return stored + (won.get(day - stored + 1) or 0)


async def carrying(database: Database, player_id: int, day: int) -> Executable:
    """Returns what hands a streak on to the next day's game, before this day's is erased."""
    streak = await daily_streak(database, player_id, day)
    return update(games).filter_by(starter_id=player_id, day=day + 1).values(streak_before=streak)
