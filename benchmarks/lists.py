"""Memory while a large list comes and goes: `python -m benchmarks.lists`. Linux only.

The bot is a real process, on the stand-in for Discord. Each round has different words.
"""

import argparse
import asyncio
import random
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.bestword import padded
from misfortune_data.words import grid_words
from tests.standin import payloads
from tests.standin.api import standin
from tests.standin.process import Process, until
from tests.standin.world import Channel


def megabytes(pid: int, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+) kB", status)[0]) * 1024 / 1e6


async def say(channel: Channel, line: str, expected: str, **files: bytes) -> None:
    channel.shown.clear()
    channel.say(line, payloads.OWNER, files)
    await until(lambda: any(expected in payloads.text(message) for message in channel.shown))


async def run(folder: Path, rounds: int, count: int, letters: int | None) -> None:
    rng, database = random.Random(0), folder / "misfortune.db"
    if letters:
        words = [
            "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=letters)) for _ in range(count)
        ]
    else:
        words = padded(grid_words("en"), count, rng)
    async with standin() as world:
        channel = world.channel()
        with Process(world, folder, MISFORTUNE_DATABASE_URL=f"sqlite:///{database}") as bot:
            await bot.logs("Ready")
            first = megabytes(bot.pid)
            print(f"At the start: {first:.0f} MB")
            for done in range(1, rounds + 1):
                data = "\n".join(rng.sample(words, len(words) * 99 // 100)).encode()
                await say(channel, "!misfortune lists add big", "**big** has", big=data)
                for length in [letters] if letters else (7, 8, 9):
                    await say(channel, f"!misfortune big {length}", "big")
                    await say(channel, "!misfortune guess e", "**E**")
                    await say(channel, "!misfortune stop", "stopped")
                await say(channel, "!misfortune lists remove big", "Removed")
                now = megabytes(bot.pid)
                worker = max(map(megabytes, bot.workers()))
                print(
                    f"Round {done:2}: {now:.0f} MB ({now / first:.2f}x), a worker {worker:.0f} MB"
                )
            print(f"At most: {megabytes(bot.pid, 'VmHWM'):.0f} MB")
            assert "ERROR" not in bot.log, bot.log
    with closing(sqlite3.connect(database)) as connection:
        [(kept,)] = connection.execute("select count(*) from lexicons")
    print(
        f"Lexicons left in the database: {kept}, in a file of {database.stat().st_size >> 20} MiB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--words", type=int, default=500_000)
    parser.add_argument("--letters", type=int, help="random words, all of this length")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder), arguments.rounds, arguments.words, arguments.letters))


if __name__ == "__main__":
    main()
