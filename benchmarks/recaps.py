"""A thousand servers' recaps at one hour, while others play: `python -m benchmarks.recaps`.

It runs the real process on the stand-in for Discord, with Discord's global limit. Linux only.
"""

import asyncio
import logging
import statistics
import time
from itertools import cycle

from sqlalchemy import update

from benchmarks.neighbours import LIMIT, running, shown_after
from misfortune_bot.storage.tables import guilds
from tests.faults.stage import RARE_FIRST, board
from tests.faults.test_recaps import due_in, recaps
from tests.standin.world import Channel

SERVERS, GAMES, GUESSES_A_SECOND = 1000, 100, 10


async def guesses(games: list[Channel], count: int, last: Channel | None = None) -> list[float]:
    """Returns how long each guess took to show. It stops early once `last` has its recap."""
    waits = []
    for _, channel in zip(range(count), cycle(games)):
        if last and last.shown:
            break
        turn = board(channel).turns
        waits.append(asyncio.create_task(shown_after(channel, RARE_FIRST[turn], turn + 1)))
        await asyncio.sleep(1 / GUESSES_A_SECOND)
    return await asyncio.gather(*waits)


async def main() -> None:
    async with running(LIMIT.calls) as stage:
        games = [await stage.game(stage.world.channel(SERVERS + 1)) for _ in range(GAMES)]
        stage.world.global_rate = LIMIT
        alone = await guesses(games, GAMES)
        channels = await due_in(stage, SERVERS, at=None)
        await asyncio.sleep(5)  # The bot hears of each new server.
        await stage.database.write(update(guilds).values(announce_at=0))
        start = time.perf_counter()
        beside = await guesses(games, 15 * GAMES, channels[-1])
        print(
            f"{sum(len(recaps(each)) for each in channels):,} recaps in "
            f"{time.perf_counter() - start:.0f} s, {stage.world.global_refusals} answers of 429"
        )
        for name, figure in ("median", statistics.median), ("longest", max):
            ratio = figure(beside) / figure(alone)
            print(f"A guess shows in {figure(beside):.3f} s ({name}): {ratio:.1f}x that with none")


if __name__ == "__main__":
    logging.disable(logging.INFO)
    asyncio.run(main())
