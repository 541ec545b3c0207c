"""A rectangle of letters."""

from collections.abc import Iterable
from dataclasses import dataclass

MAX_SIDE = 100

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

Path = tuple[Cell, ...]


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[str, ...], ...]  # folded; a cell may hold several letters, such as qu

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
        """From the top left, row by row."""
        return {
            (row, column): letters
            for row, cells in enumerate(self.rows)
            for column, letters in enumerate(cells)
        }

    def spell(self, path: Path) -> str:
        return "".join(self.rows[row][column] for row, column in path)
