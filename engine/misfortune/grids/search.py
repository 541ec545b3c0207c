"""Every word in a grid, by recursion over a sorted list."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.grid import Cell, Grid, Path

MAX_BOGGLE_SIDE = 10
MAX_FINDS = 250_000  # more than the rows of any grid can hold
LAST = "\U0010ffff"  # sorts after every letter
AROUND = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


class TooLargeForBoggle(MisfortuneError):
    size: str
    limit: int


class TooManyPaths(OutOfTime):
    """The search ran out of time, or passed `MAX_FINDS`."""


class Find(NamedTuple):
    word: str
    path: Path


def _along_the_row(path: Path) -> Iterable[Cell]:
    row, column = path[-1]
    return [(row, column + 1)]


def _straight_on(path: Path) -> Iterable[Cell]:
    if len(path) == 1:
        return _any_neighbour(path)
    (last_row, last_column), (row, column) = path[-2:]
    return [(2 * row - last_row, 2 * column - last_column)]


def _any_neighbour(path: Path) -> Iterable[Cell]:
    row, column = path[-1]
    return [cell for down, right in AROUND if (cell := (row + down, column + right)) not in path]


MODES: dict[str, Callable[[Path], Iterable[Cell]]] = {
    "rows": _along_the_row,
    "all": _straight_on,
    "boggle": _any_neighbour,
}
"""The modes differ only in which cells may come next, on the grid or off it."""


def allows(mode: str, grid: Grid) -> bool:
    return mode != "boggle" or max(grid.height, grid.width) <= MAX_BOGGLE_SIDE


def search(grid: Grid, words: Sequence[str], mode: str, budget: Budget) -> list[Find]:
    """Returns each occurrence of each of the sorted words, by first cell and then by length."""
    if not allows(mode, grid):
        raise TooLargeForBoggle(grid.size, MAX_BOGGLE_SIDE)
    cells = grid.cells()
    next_cells = MODES[mode]
    finds: list[Find] = []

    def extend(path: Path, start: str, choices: Iterable[Cell], low: int, high: int) -> None:
        """`words[low:high]` are those that begin with `start`, which the path spells."""
        budget.check()
        for cell in choices:
            if cell not in cells:
                continue
            prefix = start + cells[cell]
            first = bisect_left(words, prefix, low, high)
            if first == high or not words[first].startswith(prefix):
                continue
            longer = (*path, cell)
            if words[first] == prefix:
                finds.append(Find(words[first], longer))
                if len(finds) > MAX_FINDS:
                    raise TooManyPaths
            end = bisect_left(words, prefix + LAST, first, high)
            extend(longer, prefix, next_cells(longer), first, end)

    extend((), "", cells, 0, len(words))
    return sorted(finds, key=lambda find: (find.path[0], len(find.word)))
