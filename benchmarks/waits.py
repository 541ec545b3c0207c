"""How long a move waits to be saved while erasing goes on: `python -m benchmarks.waits`.

It is on SQLite, with a million games.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable
from contextlib import closing
from tempfile import TemporaryDirectory

from sqlalchemy import insert, literal, select, update

from benchmarks.records import fill
from misfortune_bot.chat.place import Place
from misfortune_bot.cogs.hangman.queries import last_settled, recent_words
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.privacy import Privacy
from misfortune_bot.storage.tables import games, moves

GAMES, DEPARTED, IN_DMS, PLAYERS_OWN = 1_000_000, 78_000, 200_000, 2000
SERVER = PLAYER = 10**9


async def furnish(database: Database) -> None:
    """One server has left, many games are in DMs, and one player has started many."""
    await fill(database, 0, GAMES, ours=1)
    number = games.c.id
    await database.write(
        update(games).where(number < DEPARTED).values(guild_id=SERVER),
        update(games).where(number > GAMES - IN_DMS).values(guild_id=0, channel_id=number // 20),
        update(games)
        .where(number.between(DEPARTED, DEPARTED + PLAYERS_OWN))
        .values(starter_id=PLAYER),
    )
    columns = ["game_id", "player_id", "number", "at", "act", "guess", "shown", "proved"]
    for turn in range(10):
        played = select(
            number, games.c.starter_id, *map(literal, [turn, 0, "guess", "e", 0, False])
        )
        await database.write(insert(moves).from_select(columns, played.where(number < 100_000)))


async def longest_wait(database: Database, work: Awaitable[object]) -> tuple[float, float]:
    """Returns the longest that a save took during the work, and how long that took."""
    start, task, waits = time.perf_counter(), asyncio.ensure_future(work), []
    while not (waits and task.done()):
        before = time.perf_counter()
        await database.write(update(games).filter_by(id=GAMES // 2).values(turns=len(waits)))
        waits.append(time.perf_counter() - before)
        await asyncio.sleep(0.005)
    await task
    return max(waits), time.perf_counter() - start


async def run(path: str) -> None:
    database = Database(f"sqlite:///{path}")
    await database.open()
    await furnish(database)
    privacy, now, dm = Privacy(database), time.time(), (GAMES - 20) // 20
    for present in [SERVER], []:
        await privacy.note_guilds(Shards(), present, 0)
    await database.scrub()

    async def forget_during_a_backup() -> None:
        with closing(sqlite3.connect(path)) as backup:
            backup.execute("BEGIN").execute("SELECT id FROM games").fetchone()
            await asyncio.gather(privacy.forget(PLAYER), privacy.forget(GAMES // 3))

    jobs = {
        "nothing": lambda: asyncio.sleep(2),
        "two forgets during a backup": forget_during_a_backup,
        "30 forgets of nothing": lambda: asyncio.gather(*(privacy.forget(-1) for _ in range(30))),
        "erasing a departed server": lambda: privacy.erase_departed(Shards(), now),
        "the hourly erasing": lambda: privacy.erase_elsewhere(Shards(), now),
        "a spin in a DM": lambda: recent_words(database, Place(None, 0, dm)),
        "a review in a DM": lambda: last_settled(database, Place(None, 0, dm)),
    }
    idle = 0.0
    for name, job in jobs.items():
        wait, taken = await longest_wait(database, job())
        idle = idle or wait
        print(
            f"{name}: {wait * 1000:.0f} ms, {wait / idle:.1f}x; it took {taken:.2f} s", flush=True
        )
    await database.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(run(f"{folder}/waits.db"))
