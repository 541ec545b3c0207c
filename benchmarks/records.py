"""`top` and `stats` for a server of one size, in a database of two sizes.

python -m benchmarks.records [--database URL]
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from misfortune.games.match import DAY
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.scores import Scores
from misfortune_bot.storage.tables import games, scores

SIZES = (100_000, 1_000_000)
SERVER_GAMES, PLAYERS = 2000, 50  # of every server
WEEK, YEAR = 7 * DAY, 365 * DAY


async def fill(database: Database, first: int, last: int, ours: int) -> None:
    """Games with two scores each. Those of server `ours` are spread through them all."""
    rng, spacing = Random(first), (last - first) // SERVER_GAMES
    for start in range(first, last, 20_000):
        game_rows, score_rows = [], []
        for number in range(start, start + 20_000):
            guild = first + number % spacing if number % spacing else ours
            ended = {"guild_id": guild, "ended_at": YEAR * (number - first) / (last - first)}
            game_rows.append({"id": number, "starter_id": number, **ended})
            score_rows += [
                {"game_id": number, "player_id": guild * PLAYERS + player, **ended}
                | {"won": rng.random() < 0.5, "points": rng.randrange(100), "over_par": 1}
                for player in rng.sample(range(PLAYERS), 2)
            ]
        alike = insert(games).values(
            kind="classic", channel_id=1, list_name="", opening={}, started_at=0, turns=0, drawn=0
        )
        async with database.transaction() as connection:
            await connection.execute(alike, game_rows)
            await connection.execute(insert(scores), score_rows)


async def milliseconds(query: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(100):
        start = time.perf_counter()
        await query()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


async def measure(records: Scores, guild: int) -> dict[str, float]:
    weeks = [(YEAR - back * WEEK, YEAR - (back - 1) * WEEK) for back in range(8, 0, -1)]
    assert (await records.stats(guild, guild * PLAYERS, weeks)).games
    return {
        "top, all time": await milliseconds(lambda: records.top(guild, (0, YEAR), 11)),
        "top, this week": await milliseconds(lambda: records.top(guild, weeks[-1], 11)),
        "stats": await milliseconds(lambda: records.stats(guild, guild * PLAYERS, weeks)),
    }


async def run(url: str) -> None:
    database = Database(url)
    await database.open()
    results = []
    for first, last in zip((0, *SIZES), SIZES, strict=False):
        await fill(database, first, last, ours=10 * last)
        results.append(await measure(Scores(database), 10 * last))
    await database.close()
    small, large = results
    print(f"A server of {SERVER_GAMES:,} games, among {SIZES[0]:,} and among {SIZES[1]:,}:")
    for name in small:
        ratio = large[name] / small[name]
        print(f"{name}: {small[name]:.1f} ms, {large[name]:.1f} ms: {ratio:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty one; by default, SQLite in a temporary folder")
    url = parser.parse_args().database
    with TemporaryDirectory() as folder:
        asyncio.run(run(url or f"sqlite:///{folder}/records.db"))


if __name__ == "__main__":
    main()
