"""Busy neighbours: `python -m benchmarks.neighbours`.

It runs the real process on the stand-in for Discord, with Discord's global limit. Linux only.
"""

import asyncio
import logging
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path

from tests.faults.stage import GRID, RARE_FIRST, Stage, board, staged
from tests.faults.test_neighbours import SLOW_GRID
from tests.standin.process import until
from tests.standin.world import Channel, Rate

CHANNELS, GUESSES_A_SECOND, SECONDS = 400, 35, 20
LIMIT = Rate(50, 1)


@asynccontextmanager
async def running(calls_per_second: int) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory() as folder:
        async with staged(Path(folder), f"sqlite:///{folder}/misfortune.db") as stage:
            settings = {"MISFORTUNE_CALLS_PER_SECOND": str(calls_per_second), "STANDIN_TWEAKS": ""}
            await stage.start(forked=False, **settings)
            yield stage
            stage.bots.clear()  # Their logs would be printed.


async def shown_after(channel: Channel, letter: str, turn: int) -> float:
    start = time.perf_counter()
    channel.say(letter)
    while board(channel).turns < turn:
        await channel.next_change()
    return time.perf_counter() - start


async def crowd(title: str, rate: int, calls_per_second: int) -> None:
    """Guesses go to the channels in turn. Their boards are buried, as in a lively chat."""
    async with running(calls_per_second) as stage:
        world = stage.world
        channels = [world.channel(1 + n // 10) for n in range(CHANNELS)]
        for channel in channels:
            await stage.game(channel)
            channel.calls.clear()
        world.global_rate, start, guesses = LIMIT, time.perf_counter(), []
        for number, channel in zip(range(rate * SECONDS), cycle(channels)):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            for _ in range(2):
                channel.say("so how was your day")
            turn = number // CHANNELS
            guesses.append(asyncio.create_task(shown_after(channel, RARE_FIRST[turn], turn + 1)))
        waits = await asyncio.gather(*guesses)
        calls = sum(len(channel.calls) for channel in channels)
        print(
            f"  {title:26}{world.global_refusals:6,} answers of 429, "
            f"{calls / len(waits):.2f} calls a guess; "
            f"all shown, in {statistics.median(waits):.2f} s, or {max(waits):.2f} at most"
        )


async def answered_after(channel: Channel, line: str, user: int, **more: object) -> float:
    start, before = time.perf_counter(), len(channel.shown)
    channel.say(line, user, **more)
    await until(lambda: len(channel.shown) > before)
    return time.perf_counter() - start


async def floods(flooded: bool) -> list[float]:
    """One server has 16 members send slow grids, and one ask for hints in 39 channels."""
    async with running(10**6) as stage:
        world, hard = stage.world, "!misfortune 5 26 perfect full"
        hinted = [await stage.game(world.channel(1), hard) for _ in range(39 * flooded)]
        game = await stage.game(world.channel(2), "!misfortune 6 perfect")
        for member in range(2001, 2001 + 16 * flooded):
            world.channel(1).say("!bestword boggle", member, SLOW_GRID)
        for channel in hinted:
            for line in ("q", "j", "!misfortune hint"):
                channel.say(line)
        await asyncio.sleep(2)
        return [
            await answered_after(world.channel(2), "!bestword", 3001, files=GRID),
            await answered_after(world.channel(2), "!misfortune hunt", 3002),
            await answered_after(game, "e", 3003),
        ]


async def main() -> None:
    print(f"Typed guesses over {CHANNELS} channels for {SECONDS} s, with 50 calls a second allowed")
    await crowd(f"{GUESSES_A_SECOND} a second, not paced", GUESSES_A_SECOND, 10**6)
    for rate in (GUESSES_A_SECOND, 10 * GUESSES_A_SECOND):
        await crowd(f"{rate} a second", rate, LIMIT.calls)
    print("Another server's first answers, on cold workers")
    names = ("grid", "hunt", "perfect move")
    for name, alone, beside in zip(names, await floods(False), await floods(True), strict=True):
        print(
            f"  {name:14}{alone:.2f} s alone, {beside:.2f} s in the floods ({beside / alone:.1f}x)"
        )


if __name__ == "__main__":
    logging.disable(logging.INFO)
    asyncio.run(main())
