"""The grid search beside plain solvers: `python -m benchmarks.bestword [WORDS] [--grid GRID]`."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from misfortune.budget import Budget
from misfortune.grids import classic
from misfortune.grids.classic import MAX_WORD
from misfortune.grids.grid import Grid
from misfortune.grids.grid import Path as Cells
from misfortune.grids.search import AROUND, search
from misfortune.grids.solution import Options, solve
from misfortune.reading.inputs import Choice, Input
from misfortune.reading.puzzle import read
from misfortune.reading.words import read_words
from misfortune.vocab.wordlist import Dictionary
from misfortune_bot.terminal.words import open_file
from misfortune_data.words import grid_words

BARE = """
import sys
words = set(open(sys.argv[2], encoding="utf-8").read().split())
for row in open(sys.argv[1], encoding="utf-8").read().split()[2:]:
    for start in range(len(row)):
        for end in range(start + 1, len(row) + 1):
            if row[start:end] in words:
                print(row[start:end])
"""
PROGRAM = "from misfortune_bot.cli import main; main()"


def padded(words: list[str], count: int, rng: random.Random) -> list[str]:
    """That many sorted words: the real ones, and then halves of two joined."""
    chosen = set(rng.sample(words, min(count, len(words))))
    while len(chosen) < count:
        first, second = rng.choices(words, k=2)
        chosen.add((first[: len(first) // 2 + 1] + second[len(second) // 2 :])[:MAX_WORD])
    return sorted(chosen)


def random_grid(side: int, words: list[str], rng: random.Random) -> Grid:
    letters = "".join(rng.choices(words, k=5_000))
    return Grid.of(rng.choices(letters, k=side) for _ in range(side))


def grid_text(grid: Grid) -> str:
    return "\n".join([f"{grid.height} {grid.width}", *map("".join, grid.rows), ""])


def with_a_trie(grid: Grid, words: Sequence[str], mode: str) -> list[tuple[str, Cells]]:
    trie: dict[str, Any] = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    cells = grid.cells()
    finds = []

    def walk(node: dict[str, Any], path: Cells, steps: list[tuple[int, int]]) -> None:
        if "" in node:
            finds.append((node[""], path))
        for step in steps:
            cell = path[-1][0] + step[0], path[-1][1] + step[1]
            if cell in cells and cell not in path and cells[cell] in node:
                walk(node[cells[cell]], (*path, cell), [step] if mode == "all" else steps)

    for cell, letter in cells.items():
        walk(trie.get(letter, {}), (cell,), AROUND)
    return finds


def cpu(job: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def process_cpu(arguments: list[str | Path], folder: Path) -> float:
    # An installed program has its bytecode, so let the first run make it.
    process = subprocess.Popen(
        [sys.executable, "-X", f"pycache_prefix={folder}", "-c", *arguments],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"That run failed: {arguments[1:]}")
    return usage.ru_utime + usage.ru_stime


def compare(name: str, ours: float, baseline: float) -> None:
    print(f"  {name:<48}{ours * 1e3:7.0f} ms {baseline * 1e3:7.0f} ms {ours / baseline:6.2f}x")


def whole_process(name: str, grid: str, words: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "g").write_text(grid, encoding="utf-8")
        (folder / "w").write_text(words, encoding="utf-8")
        runs = [
            (
                process_cpu([PROGRAM, "best", "g", "w"], folder),
                process_cpu([BARE, "g", "w"], folder),
            )
            for _ in range(9)
        ]
    compare(name, min(ours for ours, _ in runs), min(bare for _, bare in runs))


def growth(name: str, inputs: list[tuple[Grid, list[str]]], mode: str) -> None:
    def job(grid: str, words: str) -> str:
        reading = read(Input("g", grid.encode()), Input("w", words.encode()), Budget())
        listed = Dictionary.of(reading.words.words)
        return classic.listing(solve(reading.grid, listed, Options(mode), Budget()))

    figures = []
    for grid, words in inputs:
        run = partial(job, grid_text(grid), "\n".join(words))
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        figures.append((cpu(run) * 1e3, peak))
    (time_1, peak_1), (time_10, peak_10) = figures
    print(
        f"  {name:<48}{time_1:.0f} to {time_10:.0f} ms ({time_10 / time_1:.1f}x), "
        f"{peak_1:.1f} to {peak_10:.1f} MB ({peak_10 / peak_1:.1f}x)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", help="a clean word file; the bundled list by default")
    parser.add_argument("--grid", help="a clean grid file for the first row; 12 x 12 by default")
    arguments = parser.parse_args()
    text = (
        open_file(arguments.words, Choice()).decoded.text
        if arguments.words
        else "\n".join(grid_words("en"))
    )
    words = read_words(Input.typed(text), MAX_WORD).words
    rng = random.Random(0)
    grids = {side: random_grid(side, words, rng) for side in (5, 12, 20, 32, 100)}
    many = padded(words, 500_000, rng)

    print("CPU time of the whole process, beside a script that looks up substrings in a set")
    first = (
        open_file(arguments.grid, Choice()).decoded.text if arguments.grid else grid_text(grids[12])
    )
    whole_process(f"{len(words):,} words", first, text)
    whole_process("500,000 words, 20 x 20", grid_text(grids[20]), "\n".join(many))
    shuffled = rng.sample(many, len(many))
    whole_process("500,000 shuffled words, 20 x 20", grid_text(grids[20]), "\n".join(shuffled))

    print("CPU time of the search, beside a solver that builds a trie first")
    for mode, grid in ("all", grids[100]), ("boggle", grids[5]):
        for listed in words, many:
            ours = partial(search, grid, listed, mode, Budget())
            plain = partial(with_a_trie, grid, listed, mode)
            if set(ours()) != set(plain()):
                raise SystemExit("The two solvers disagree.")
            compare(f"{mode}, {grid.size}, {len(listed):,} words", cpu(ours), cpu(plain))

    print("From text to listing, at ten times the input")
    lists = [padded(words, count, rng) for count in (100_000, 1_000_000)]
    growth("100,000 to 1,000,000 words, 20 x 20", [(grids[20], each) for each in lists], "rows")
    growth("32 x 32 to 100 x 100, all", [(grids[side], words[::20]) for side in (32, 100)], "all")


if __name__ == "__main__":
    main()
