"""The picture reader beside RapidOCR's whole-picture pass: `python -m benchmarks.pictures`."""

import argparse
import json
import multiprocessing
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from PIL import ImageFont

from misfortune.budget import Budget
from misfortune.grids.grid import BADGES, Cell
from misfortune.grids.solution import Reading
from misfortune.reading.grid import NoGrid
from misfortune_bot.media.pictures.opening import open_picture
from misfortune_bot.media.pictures.reader import read_picture
from misfortune_data.font import FONT
from tests.media.puzzles import KINDS, drawn

UNUSUAL = re.compile("italic|oblique|thin|outline", re.IGNORECASE)
COLUMNS = {
    "grids right": ("right", "pictures"),
    "wrong size": ("wrong size", "pictures"),
    "wrong size, unmarked": ("unmarked size", "wrong size"),
    "cells right": ("cells right", "cells"),
    "wrong, unmarked": ("unmarked", "misread"),
    "doubtful": ("doubts", "cells"),
    "words": ("words read", "words"),
    "stray words": ("strays", "words"),
}


class Case(NamedTuple):
    name: str
    content: bytes
    rows: list[list[str]] | None
    words: list[str]
    badges: dict[Cell, str] | None = None  # if they are known


def drawn_cases(kind: str, seeds: range, folder: Path | None) -> Iterator[Case]:
    paths = sorted(folder.rglob("*.[ot]tf")) if folder else [FONT]
    fonts = [path for path in paths if not UNUSUAL.search(str(ImageFont.truetype(path).getname()))]
    for seed in seeds:
        puzzle, content = drawn(kind, seed, fonts)
        yield Case(f"{kind} {seed}", content, puzzle.rows, puzzle.words, puzzle.badges)


def filed_cases(folder: Path, with_grid: bool) -> Iterator[Case]:
    for name, answer in json.loads((folder / "answers.json").read_bytes()).items():
        if bool(answer["grid"]) == with_grid:
            rows = answer["grid"] and [row.split() for row in answer["grid"]]
            yield Case(name, (folder / name).read_bytes(), rows, answer.get("words", []))


def read(content: bytes, with_words: bool = True) -> Reading | None:
    try:
        return read_picture(open_picture(content), Budget(), with_words)
    except NoGrid:
        return None


@cache
def peer() -> Any:
    """Returns RapidOCR as it comes, but on one thread."""
    from rapidocr import RapidOCR  # After the reader, which turns ONNX Runtime's telemetry off.

    threads = "EngineConfig.onnxruntime.intra_op_num_threads"
    return RapidOCR(params={"Global.log_level": "critical", threads: 1})


def seconds(job: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def peak_megabytes() -> int:
    """Asks Linux, since `getrusage` would count the parent's memory from before the spawn."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 // 10**6


def judge(case: Case, reading: Reading | None) -> Counter[str]:
    tally = Counter(pictures=1, words=len(case.words))
    if not case.rows or not reading:
        tally["right"] = not case.rows and not reading
    elif (reading.grid.height, reading.grid.width) != (len(case.rows), len(case.rows[0])):
        # An open edge is doubtful from end to end.
        marked = len(reading.doubts) >= min(reading.grid.height, reading.grid.width)
        tally["wrong size"], tally["unmarked size"] = 1, not marked
    else:
        cells = list(product(range(reading.grid.height), range(reading.grid.width)))
        wrong = {
            cell for cell in cells if reading.grid.spell((cell,)) != case.rows[cell[0]][cell[1]]
        }
        if case.badges is not None:
            read = reading.grid.badges
            wrong |= {c for c in cells if BADGES.get(read.get(c)) != BADGES.get(case.badges.get(c))}
        tally["right"] = not wrong
        tally["cells right"] = len(cells) - len(wrong)
        tally["misread"], tally["unmarked"] = len(wrong), len(wrong - set(reading.doubts))
        tally["doubts"] = len(reading.doubts)
    tally["cells"] = sum(map(len, case.rows or []))
    if reading and reading.words and case.words:
        printed = set(reading.words.spellings.values())
        tally["words read"] = len(printed & set(case.words))
        tally["strays"] = len(printed - set(case.words))
    return tally


def report(kind: str, tally: Counter[str], times: list[tuple[float, float, float]]) -> None:
    counts = [f"{tally[part]}/{tally[whole]}" for part, whole in COLUMNS.values()]
    grid, whole, theirs = map(sum, zip(*times, strict=True))
    worst = [max(each[ours] / each[2] for each in times) for ours in (0, 1)]
    ratios = f"{grid / theirs:.2f} ({worst[0]:.2f})", f"{whole / theirs:.2f} ({worst[1]:.2f})"
    print(kind, *counts, f"{theirs / len(times):.2f} s", *ratios, sep=" | ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="pictures, with an answers.json")
    parser.add_argument("--fonts", type=Path, help="a folder of fonts to draw in")
    parser.add_argument("--count", type=int, default=20, help="how many of each kind to draw")
    parser.add_argument("--seed", type=int, default=0, help="the first seed to draw from")
    parser.add_argument("--timed", type=int, default=3, help="how many of each kind to time")
    options = parser.parse_args()
    if options.folder:
        kinds = {"grid": filed_cases(options.folder, True)}
        kinds["no grid"] = filed_cases(options.folder, False)
    else:
        seeds = range(options.seed, options.seed + options.count)
        kinds = {kind: drawn_cases(kind, seeds, options.fonts) for kind in KINDS}

    # The models are loaded before anything is timed.
    _, content = drawn("worksheet", -1, [FONT])
    read(content)
    peer()(content)
    print("kind", *COLUMNS, "RapidOCR", "grid (worst)", "with words (worst)", sep=" | ")
    faulty = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        for kind, cases in kinds.items():
            total, times = Counter[str](), []
            for case in cases:
                tally = judge(case, worker.submit(read, case.content).result())
                total += tally
                if not tally["right"]:
                    faulty.append(case.name)
                if len(times) < options.timed:
                    ours = (seconds(read, case.content, words) for words in (False, True))
                    times.append((*ours, seconds(peer(), case.content)))
            if times:
                report(kind, total, times)
        print("The worker's peak:", worker.submit(peak_megabytes).result(), "MB")
    print("Not right:", ", ".join(faulty) or "none")


if __name__ == "__main__":
    main()
