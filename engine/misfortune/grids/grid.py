"""A rectangle of letters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from misfortune.errors import MisfortuneError

MAX_SIDE = 100
HOLE = "."  # a cell that no word crosses

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

Path = tuple[Cell, ...]
Point = tuple[float, float]  # an x and a y in a picture


class Badge(NamedTuple):
    letter: int = 1  # multiplies its own tile
    word: int = 1


BONUSES = {Badge(2, 1): "dl", Badge(3, 1): "tl", Badge(1, 2): "dw", Badge(1, 3): "tw"}
BADGES = {name: badge for badge, name in BONUSES.items()}
BADGES |= {"2l": Badge(2, 1), "3l": Badge(3, 1), "2x": Badge(1, 2)}
BADGES |= {f"{times}{word}": Badge(1, times) for times in (2, 3) for word in "wm"}  # `mot`
"""The keys are what the games print on their badges, which can tell one game from another."""


class BadSize(MisfortuneError):
    height: int
    width: int
    limit: int


def check_size(height: int, width: int) -> None:
    if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
        raise BadSize(height, width, MAX_SIDE)


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[str, ...], ...]  # folded; a cell may hold several letters, such as qu
    badges: Mapping[Cell, str] = field(default_factory=dict, hash=False)  # as in `BADGES`

    def __post_init__(self) -> None:
        # The limit is checked here so that no reader can go round it.
        check_size(self.height, max(map(len, self.rows), default=0))

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]]) -> "Grid":
        """Takes rows of tiles with their badges, as in `["cat", ["qu", "i(dl)", "z"]]`."""
        tiles = [[cell.partition("(") for cell in row] for row in rows]
        badges = {
            (row, column): badge.removesuffix(")")
            for row, cells in enumerate(tiles)
            for column, (_, _, badge) in enumerate(cells)
            if badge
        }
        return cls(tuple(tuple(letters for letters, _, _ in row) for row in tiles), badges)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def size(self) -> str:
        return f"{self.height} x {self.width}"

    def cells(self) -> dict[Cell, str]:
        """Returns all but the holes, from the top left, row by row."""
        return {
            (row, column): letters
            for row, cells in enumerate(self.rows)
            for column, letters in enumerate(cells)
            if letters != HOLE
        }

    def with_letters(self, changes: Mapping[Cell, str]) -> "Grid":
        rows = [list(row) for row in self.rows]
        for (row, column), letters in changes.items():
            rows[row][column] = letters
        return Grid(tuple(map(tuple, rows)), self.badges)

    def spell(self, path: Path) -> str:
        return "".join(self.rows[row][column] for row, column in path)
