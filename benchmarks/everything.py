"""Every command and button, slowest first: `python -m benchmarks.everything [--seed N]`.

Discord's are timed on the stand-in, from the event to the first answer that has content, beside
`help`, which does nothing but answer. The terminal's are whole processes, beside `--version`.
"""

import argparse
import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.bestword import PROGRAM, grid_text, padded, random_grid
from benchmarks.neighbours import running
from misfortune_data.words import grid_words
from tests.faults.stage import board
from tests.standin import payloads
from tests.standin.payloads import OWNER
from tests.standin.world import Channel

ROUNDS = 4  # The first is on cold workers.
COMPILED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed program is
PLAYER = 10**17  # A mention needs an id as long as a real one.
TILES = "stare\nlinod\ncemap\nbrish\ntoget"
Times = dict[str, list[float]]


def inputs(size: str, rng: random.Random) -> tuple[str, dict[str, bytes]]:
    """Returns a game's terms, and a grid with its words."""
    words = grid_words("en")
    side, chosen = (
        (5, rng.sample(words, 200)) if size == "small" else (60, padded(words, 300_000, rng))
    )
    grid = grid_text(random_grid(side, words, rng))
    files = {"grid.txt": grid.encode(), "words.txt": "\n".join(chosen).encode()}
    return "6 easy" if size == "small" else "7 full", files


async def tour(channel: Channel, size: str, times: Times, player: int, seed: int) -> None:
    async def timed(name: str, act: Callable[[], object]) -> payloads.Json:
        before, start = len(channel.shown), time.perf_counter()
        act()
        async with asyncio.timeout(60):
            while not (new := [each for each in channel.shown[before:] if each["components"]]):
                await channel.next_change()
        times[f"{name} ({size})"].append(time.perf_counter() - start)
        await asyncio.sleep(0.05)  # for any tidying up
        return channel.messages.get(int(new[0]["id"]), new[0])

    async def say(words: str, name: str = "", user: int = player, **more: object) -> payloads.Json:
        return await timed(
            name or words, partial(channel.say, f"!misfortune {words}", user, **more)
        )

    async def press(message: payloads.Json, label: str, user: int = player) -> payloads.Json:
        return await timed(f"[{label}]", partial(channel.press, message, label, user))

    def labels(message: payloads.Json) -> list[str]:
        parts = payloads.components(message)
        return [part["label"] for part in parts if "label" in part and not part.get("disabled")]

    terms, files = inputs(size, random.Random(seed))
    await press(await say("help"), "Points")
    for line in ("rules", "define wheel", "settings", "lists"):
        await say(line, user=OWNER)
    await press(await say(terms, "start"), "How to play")
    await timed("a typed letter", partial(channel.say, "e", player))
    await press(board(channel).message, "A")
    await say("guess o", "guess")
    await press(await press(board(channel).message, "Hint"), "Hint anyway")
    await say("board")
    ending = await say("stop")
    await press(ending, "Review")
    await press(await press(ending, "Play again"), "Stop")
    await say(f"{terms} perfect", "start perfect")
    await timed("a perfect answer", partial(channel.say, "e", player))
    await say("stop")
    await say(f"spin {terms}", "spin")
    await press(await say("stop"), "Spin the wheel")
    await say("stop")
    await say(f"night 5 {terms.split()[1]}", "night")
    await press(await say("stop"), "Stop")
    await say(f"{terms} german", "start in German")
    await say("stop")
    await timed(
        "bestword in German", partial(channel.say, "!bestword german nste rage neie ltrs", player)
    )
    for game in ("wordhunt", "boggle", "ruzzle", "spellcast swaps 3", "hint"):
        await timed(f"bestword {game}", partial(channel.say, f"!bestword {game} {TILES}", player))
    await say("top last")
    await say("top daily")
    await say("stats")
    await press(await say("top"), "All time")

    daily = await press(await say("daily"), "Play today's")
    await timed("a daily's letter", partial(channel.press, daily, labels(daily)[0], player))
    await press(await press(await press(daily, "Give up"), "Give up"), "Share")
    await press(await say(f"duel <@{player + 1}>", "duel"), "Accept", player + 1)
    reverse = await say(f"reverse {terms[0]}", "reverse")
    no = labels(reverse)[0]
    await press(await timed("[No]", partial(channel.press, reverse, no, player)), "Take back")
    await say("stop")
    await say("hunt")
    await say("guess tea", "a hunt's word")
    await say("stop", "a hunt's ending")

    answer = await timed("bestword", partial(channel.say, "!bestword", player, files))
    await timed("bestword's menu", partial(channel.choose, answer, "all", player))
    await timed(
        "bestword, bundled", partial(channel.say, "!bestword", player, {"g.txt": files["grid.txt"]})
    )
    await say("lists add own", user=OWNER, files={"words.txt": files["words.txt"]})
    await say("7 own", "start on the server's list")
    await say("stop")
    for verb in ("show", "download", "remove"):
        await say(f"lists {verb} own", user=OWNER)
    await press(await say("forget"), "Forget me")


async def in_discord(seed: int) -> Times:
    times: Times = defaultdict(list)
    for size in ("small", "large"):
        async with running(10**6) as stage:
            for n in range(ROUNDS):
                await tour(stage.world.channel(1 + n), size, times, PLAYER + 10 * n, seed + n)
    return times


def in_terminal(seed: int) -> Times:
    times: Times = defaultdict(list)
    for size in ("small", "large"):
        terms, files = inputs(size, random.Random(seed))
        length, name = terms.split()
        words = f"--length {length} --words {name}"
        with tempfile.TemporaryDirectory() as folder:
            for file, data in (files | {"tiles.txt": TILES.encode()}).items():
                Path(folder, file).write_bytes(data)
            for command in ROUNDS * [
                "--version",
                f"play {words}",
                f"play {words} --explain",
                "play --daily",
                f"par {words}",
                f"solve {'-' * int(length)} --missed e --words {name}",
                "best grid.txt words.txt",
                "best tiles.txt --bundled --game wordhunt",
                "best tiles.txt --bundled --game spellcast --swaps 3",
                "best grid.txt --bundled --mode all --image grid.png",
            ]:
                start = time.perf_counter()
                program = [
                    sys.executable,
                    "-X",
                    f"pycache_prefix={folder}",
                    "-c",
                    PROGRAM,
                    *command.split(),
                ]
                subprocess.run(
                    program,
                    cwd=folder,
                    env=COMPILED,
                    input=b"e\n!\nn\n",
                    capture_output=True,
                    check=True,
                )
                times[f"{command} ({size})"].append(time.perf_counter() - start)
    return times


def report(title: str, times: Times, baseline: str) -> None:
    warm = {name: statistics.median(each[1:]) for name, each in times.items()}
    print(f"{title:64}{'warm':>8}{'first':>10}  beside {baseline}")
    for name in sorted(warm, key=warm.__getitem__, reverse=True):
        ratio = warm[name] / warm[f"{baseline} (small)"]
        print(f"  {name:62}{warm[name] * 1000:5.0f} ms{times[name][0] * 1000:7.0f} ms{ratio:8.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="for the grids and the word lists")
    seed = parser.parse_args().seed
    report("In Discord", asyncio.run(in_discord(seed)), "help")
    report("In a terminal", in_terminal(seed), "--version")
