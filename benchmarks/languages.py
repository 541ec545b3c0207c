"""What other languages cost an English server, and how they play.

python -m benchmarks.languages [--before COMMIT]

The baseline is the project as it was at that commit, when it had only English. Linux only.
"""

import argparse
import asyncio
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from operator import truediv
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.bestword import PROGRAM
from benchmarks.perfect import GUESSERS, play
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.vocab.language import PLAYABLE
from misfortune_bot.bundled import bundled, known_par
from misfortune_data import ROOT as DATA
from tests.faults.stage import Stage, staged
from tests.standin.process import ROOT

RUNS = 21  # of each, in turn. The first also compiles, and sends Discord the commands.
GAMES = 100  # for each length and guesser
LENGTHS = range(4, 9)
Figures = dict[str, list[float]]


def python_path(tree: Path) -> str:
    return os.pathsep.join(str(tree / folder) for folder in ("engine", "bot", "data"))


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


async def start_bot(stage: Stage, tree: Path, figures: Figures) -> None:
    bot = await stage.start(PYTHONPATH=f"{ROOT}{os.pathsep}{python_path(tree)}")
    await bot.logs("Ready in")
    ticks = Path(f"/proc/{bot.pid}/stat").read_text().split()[13:15]
    figures["start-up, ms"].append(1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))
    await asyncio.sleep(1)
    kibibytes = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{bot.pid}/status").read_text())
    figures["idle memory, MB"].append(int(kibibytes[0]) * 1024 / 1e6)
    await bot.end(signal.SIGTERM)
    stage.bots.clear()  # Their logs would be printed.


async def start_bots(sides: list[tuple[Path, Path, Figures]]) -> None:
    async with AsyncExitStack() as stack:
        stages = [
            await stack.enter_async_context(staged(folder, f"sqlite:///{folder}/misfortune.db"))
            for _tree, folder, _figures in sides
        ]
        for _ in range(RUNS):
            for stage, (tree, _folder, figures) in zip(stages, sides, strict=True):
                await start_bot(stage, tree, figures)


def solve_grid(tree: Path, folder: Path, figures: Figures) -> None:
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    settings = os.environ | compiled | {"PYTHONPATH": python_path(tree)}
    for name, words in {"best": DATA / "examples/words.txt", "best --bundled": "--bundled"}.items():
        command = [sys.executable, "-c", PROGRAM, "best", DATA / "examples/grid.txt", words]
        before = cpu_seconds()
        subprocess.run(command, cwd=folder, env=settings, capture_output=True, check=True)
        figures[f"{name}, ms"].append(1000 * (cpu_seconds() - before))


def costs(commit: str) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        subprocess.run(["tar", "-x", "-C", old], input=archive.stdout, check=True)
        before, now = defaultdict(list), defaultdict(list)
        sides = [(Path(old), Path(old), before), (ROOT, Path(new), now)]
        asyncio.run(start_bots(sides))
        for side in sides * 4 * RUNS:
            solve_grid(*side)
    print(f"{'In English':22}{'before':>8}{'now':>8}{'ratio':>8}")
    for name in now:
        ratio = median(map(truediv, now[name], before[name]))
        print(f"{name:22}{median(before[name]):8.0f}{median(now[name]):8.0f}{ratio:8.2f}")
    was, figure = (side["idle memory, MB"][0] for side in (before, now))
    print(f"{'memory after a sync':22}{was:8.0f}{figure:8.0f}{figure / was:8.2f}")


def win_rates() -> None:
    print(f"\n{'Wins against largest':22}{''.join(f'{name:>11}' for name in GUESSERS)}   par")
    for language in PLAYABLE.values():
        lexicons, rng = [bundled("common", language)[length] for length in LENGTHS], Random(0)
        wins = Counter[str]()
        for lexicon in lexicons * GAMES:
            game = houses.deal(lexicon, House.LARGEST, None, known_par(lexicon), rng)
            wins.update({name: play(game, guesser, rng)[0] for name, guesser in GUESSERS.items()})
        rates = "".join(f"{wins[name] / len(lexicons) / GAMES:11.0%}" for name in GUESSERS)
        print(f"{language.name:22}{rates}  ", *map(known_par, lexicons))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", default="cbd166a")
    costs(parser.parse_args().before)
    win_rates()
