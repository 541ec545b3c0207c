"""A rectangle of letters."""

from collections.abc import Iterable
from dataclasses import dataclass

from misfortune.errors import MisfortuneError

MAX_SIDE = 100
HOLE = "."  # a cell that no word crosses

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

Path = tuple[Cell, ...]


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

    def __post_init__(self) -> None:
        # The limit is checked here so that no reader can go round it.
        check_size(self.height, max(map(len, self.rows), default=0))

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]]) -> "Grid":
        """`Grid.of(["cat", ["qu", "i", "z"]])`"""
        return cls(tuple(map(tuple, rows)))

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

    def spell(self, path: Path) -> str:
        return "".join(self.rows[row][column] for row, column in path)
