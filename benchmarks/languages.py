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
from pathlib import Path
from random import Random

from benchmarks.bestword import PROGRAM
from benchmarks.perfect import GUESSERS, play
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.words.language import PLAYABLE
from misfortune_bot.bundled import bundled, known_par
from misfortune_data import ROOT as DATA
from tests.faults.stage import staged
from tests.standin.process import ROOT

RUNS = 9  # The least of each figure is kept. The first run also compiles, and syncs the commands.
GAMES = 100  # for each length and guesser
LENGTHS = range(4, 9)
Figures = dict[str, list[float]]


def python_path(tree: Path) -> str:
    return os.pathsep.join(str(tree / folder) for folder in ("engine", "bot", "data"))


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


async def start_bot(tree: Path, folder: Path, figures: Figures) -> None:
    async with staged(folder, f"sqlite:///{folder}/misfortune.db") as stage:
        for _ in range(RUNS):
            bot = await stage.start(PYTHONPATH=f"{ROOT}{os.pathsep}{python_path(tree)}")
            await bot.logs("Ready in")
            ticks = Path(f"/proc/{bot.pid}/stat").read_text().split()[13:15]
            figures["start-up, ms"].append(1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))
            await asyncio.sleep(1)
            kibibytes = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{bot.pid}/status").read_text())
            figures["idle memory, MB"].append(int(kibibytes[0]) * 1024 / 1e6)
            await bot.end(signal.SIGTERM)
        stage.bots.clear()  # Their logs would be printed.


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
        for side in sides:
            asyncio.run(start_bot(*side))
        for side in sides * 3 * RUNS:
            solve_grid(*side)
    print(f"{'In English':22}{'before':>8}{'now':>8}{'ratio':>8}")
    for name in now:
        was, figure = min(before[name]), min(now[name])
        print(f"{name:22}{was:8.0f}{figure:8.0f}{figure / was:8.2f}")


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
