"""The bot under load, beside one that only echoes: `python -m benchmarks.load [WORDS]`.

Each is a real process, on the stand-in for Discord with its rate limits lifted. Linux only.
"""

import argparse
import asyncio
import gc
import os
import random
import re
import statistics
import tempfile
import time
from collections.abc import Awaitable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Executable, Table, insert, literal, null, select

from benchmarks.bestword import grid_text, padded, random_grid
from misfortune.reading.inputs import Choice
from misfortune.reading.words import read_words
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves
from misfortune_bot.terminal.words import open_file
from misfortune_data.words import grid_words
from tests.standin import payloads
from tests.standin.api import standin
from tests.standin.process import Process, until
from tests.standin.world import EPOCH, Channel, World

CHANNELS, OPEN_GAMES, UPLOADED_WORDS = 1_000, 10_000, 500_000
CHANNELS_A_SERVER = 10
COPIES = 9  # of each game, stored as finished: ten times the games in all
OFFSET = 1 << 56  # between the ids of copies
ROUNDS = ("qjx", "zvw", "kfy")  # letters that cannot end a game of 26 lives
TIME_LIMIT = 480


class Pace(NamedTuple):
    per_second: float
    cpu_ms: float  # in the bot's process, for each round trip

    def beside(self, echo: "Pace") -> str:
        return (
            f"{self.per_second:6,.0f} a second ({self.per_second / echo.per_second:.2f} of echo), "
            f"{self.cpu_ms:.2f} ms of CPU each ({self.cpu_ms / echo.cpu_ms:.1f} times)"
        )


def median(paces: Sequence[Pace]) -> Pace:
    return Pace(*map(statistics.median, zip(*paces, strict=True)))


def cpu_seconds(bot: Process) -> float:
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory(bot: Process, field: str = "VmRSS") -> str:
    """Of the bot and all that it has started. Pages that they share are counted for each."""
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in bot.family())
    kibibytes = sum(map(int, re.findall(rf"{field}:\s*(\d+) kB", statuses)))
    return f"{kibibytes * 1024 / 1e6:.0f} MB, workers: {len(bot.workers())}"


async def converse(channels: Sequence[Channel], lines: Sequence[str]) -> None:
    """Says each line once the last has been answered, in a thousand channels at a time."""

    async def speak(share: Sequence[Channel]) -> None:
        for line in lines:
            for channel in share:
                channel.say(line)
                await channel.next_change()
                channel.shown.clear()
                channel.nonces.clear()

    await asyncio.gather(*(speak(channels[first::CHANNELS]) for first in range(CHANNELS)))


async def pace(bot: Process, channels: Sequence[Channel], letters: str, calls: int) -> Pace:
    """A round trip is a typed letter and its answer. Each channel takes that many calls in all."""
    start, cpu = time.perf_counter(), cpu_seconds(bot)
    expected = sum(len(channel.calls) for channel in channels)
    trips = len(channels) * len(letters)
    expected += len(channels) * calls
    await converse(channels, letters)
    await until(lambda: sum(len(channel.calls) for channel in channels) >= expected)
    return Pace(trips / (time.perf_counter() - start), (cpu_seconds(bot) - cpu) / trips * 1000)


async def longest_stall(world: World, work: Awaitable[object]) -> float:
    """Milliseconds. Only the bot's event loop can answer a ping on its gateway connection."""
    [session] = world.gateway.connected
    assert session.line is not None
    working, longest = asyncio.ensure_future(work), 0.0
    while not working.done():
        longest = max(longest, await session.line.ping())
        await asyncio.sleep(0.002)
    await working
    return longest * 1000


async def open_perfectly(channel: Channel, terms: str) -> None:
    for line in (f"!misfortune {terms}", "e", "a"):
        channel.say(line)
        await channel.next_change()
    assert "guessed **A**" in payloads.text(channel.shown[-1]), channel.shown[-1]


async def heavy_work(world: World, grid: bytes, words: bytes) -> None:
    """The words go to `bestword` and into a server's own list, during a `perfect` opening."""
    solving, listing = world.channel(), world.channel()
    solving.say("!bestword", files={"grid.txt": grid, "words.txt": words})
    listing.say("!misfortune lists add big", payloads.OWNER, {"words.txt": words})
    await open_perfectly(world.channel(), "7 26 perfect full")
    await until(lambda: solving.shown and listing.shown)
    assert solving.shown[0]["attachments"], solving.shown[0]
    assert "**big**" in payloads.text(listing.shown[0]), listing.shown[0]


def copying(table: Table, game: str, number: int, **changes: Any) -> Executable:
    """Stores every real game's rows again, under other ids."""
    values = dict(table.c.items()) | changes | {game: table.c[game] - number * OFFSET}
    real = table.c[game] > (int(time.time() * 1000 - EPOCH) << 22) - OFFSET // 2
    return insert(table).from_select(list(values), select(*values.values()).where(real))


async def store_finished_games(url: str) -> None:
    database, ended = Database(url), literal(time.time())
    for number in range(1, COPIES + 1):
        await database.write(
            copying(games, "id", number, held_channel_id=null(), due_at=null(), ended_at=ended),
            copying(moves, "game_id", number, event_id=moves.c.event_id - number * OFFSET),
        )
    await database.close()


async def run(folder: Path, url: str, grid: bytes, words: bytes) -> None:
    async with asyncio.timeout(TIME_LIMIT), standin() as world, standin() as echoes:
        channels = [world.channel(1 + n // CHANNELS_A_SERVER) for n in range(OPEN_GAMES)]
        echoed = [echoes.channel(1 + n // CHANNELS_A_SERVER) for n in range(CHANNELS)]
        with (
            Process(echoes, folder, "benchmarks.echo") as echo,
            Process(world, folder, MISFORTUNE_DATABASE_URL=url) as bot,
        ):

            async def compare(title: str, playing: Sequence[Channel]) -> None:
                ours, theirs = [], []
                for letters in ROUNDS:
                    theirs.append(await pace(echo, echoed, letters * 2, calls=6))
                    ours.append(await pace(bot, playing, letters, calls=4))  # the third is a post
                print(f"  {title:48}{median(ours).beside(median(theirs))}")
                print(f"    {'echo':46}{median(theirs).per_second:6,.0f} a second")

            await echo.connected()
            await bot.logs("Ready")
            print(f"Round trips, as the median of {len(ROUNDS)} rounds")
            first, second, third = (channels[n * CHANNELS : (n + 1) * CHANNELS] for n in range(3))
            await converse(first, ["!misfortune 7 26"])
            await compare(f"{CHANNELS:,} channels, {CHANNELS:,} games", first)
            await converse(channels[CHANNELS:], ["!misfortune 7 26"])
            await compare(f"{CHANNELS:,} channels, {OPEN_GAMES:,} games", second)
            await store_finished_games(url)
            stored = OPEN_GAMES * (COPIES + 1)
            await compare(f"{CHANNELS:,} channels, {stored:,} games", third)

            await open_perfectly(world.channel(), "5 26 perfect")
            print(f"Memory with {OPEN_GAMES:,} games open: {memory(bot)} (echo: {memory(echo)})")

            stall = await longest_stall(world, heavy_work(world, grid, words))
            idle = await longest_stall(echoes, asyncio.sleep(1))
            print(f"During two uploads of {UPLOADED_WORDS:,} words and a perfect opening")
            print(f"  longest stall of the event loop: {stall:.0f} ms (idle echo: {idle:.0f} ms)")
            print(f"  memory at most: {memory(bot, 'VmHWM')}")
            assert not re.search("WARNING misfortune|ERROR", bot.log), bot.log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", type=Path, help="for the uploads")
    parser.add_argument("--database", help="the URL of an empty one; by default, SQLite")
    arguments = parser.parse_args()
    rng = random.Random(0)
    real = (
        list(read_words(open_file(arguments.words, Choice())).words)
        if arguments.words
        else grid_words("en")
    )
    grid = grid_text(random_grid(100, real, rng)).encode()
    words = "\n".join(padded(real, UPLOADED_WORDS, rng)).encode()
    gc.disable()  # a pause in the stand-in would be put down to the bot
    with tempfile.TemporaryDirectory() as folder:
        url = arguments.database or f"sqlite:///{folder}/misfortune.db"
        asyncio.run(run(Path(folder), url, grid, words))


if __name__ == "__main__":
    main()
