"""Splits a text into the lines that may be a grid's rows, and those into cells."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from misfortune.grids.grid import BADGES, HOLE
from misfortune.vocab.letters import fold

MAX_CELL = 3  # letters
# A grid is looked for only this far, so a huge file is refused as fast as a small one.
MAX_LINES = 2_000
MAX_LINE = 2_000
MAX_TEXT = 2**20
BOARDS = {16: 4, 25: 5, 36: 6, 48: 6}  # So many tiles run together are a board of this width.

TOKEN = re.compile(r'[^\s,;|"\ufeff\u200b]+')
SIZE = re.compile(r"(\d{1,9})(?: ?[x×*] ?| )(\d{1,9})")
BADGE = re.compile(rf"\((?:{'|'.join(BADGES)})\)")
CELL = re.compile(r"\w/\w|.(?:\(\w{1,3}\))?")  # What is no tile is kept whole, to be named.
CELL_OR_QU = re.compile(f"qu(?:{BADGE.pattern})?|{CELL.pattern}")


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]
    spaced: bool

    @classmethod
    def of(cls, number: int, text: str) -> "Line":
        tokens = TOKEN.findall(fold(text).replace(" (", "("))
        spaced = len(tokens) > 1
        cells = tokens if spaced else CELL.findall("".join(tokens))
        return cls(number, text, [HOLE if c == "-" else c for c in cells], spaced)

    @property
    def stray(self) -> str:
        """The first thing that keeps this line from being a row, if anything does."""
        return next((cell for cell in self.cells if not _is_tile(cell)), "")

    @property
    def shape(self) -> tuple[int, bool] | None:
        """This is the same for all the rows of one grid."""
        return None if self.stray or len(self.text) == MAX_LINE else (len(self.cells), self.spaced)

    @property
    def size(self) -> tuple[int, int] | None:
        match = SIZE.fullmatch(" ".join(TOKEN.findall(self.text.lower())))
        return (int(match[1]), int(match[2])) if match else None

    @property
    def with_qu(self) -> "Line":
        """This is the line with each `qu` as one cell."""
        if self.spaced or "q" not in self.cells:
            return self
        return self._replace(cells=CELL_OR_QU.findall("".join(self.cells)))

    def fitted(self, width: int) -> "Line":
        """Takes `qu` for one cell if that gives the row the right width."""
        return self.with_qu if len(self.with_qu.cells) == width else self


def lines_of(text: str) -> list[Line]:
    """Returns the lines that are not blank. A whole board on one line comes back as its rows."""
    numbered = enumerate(_with_holes(text[:MAX_TEXT].splitlines()), 1)
    filled = (Line.of(n, line.strip()[:MAX_LINE]) for n, line in numbered if TOKEN.search(line))
    lines = list(islice(filled, MAX_LINES))
    return (len(lines) == 1 and board_in(lines[0])) or lines


def _with_holes(lines: list[str]) -> list[str]:
    """Writes a spreadsheet's empty cells as holes, except in a column that is empty all through."""
    for between in ",;\t":
        table = {n: line.split(between) for n, line in enumerate(lines[:MAX_LINES])}
        rows = {n: row for n, row in table.items() if len(row) > 1 and _is_letters(row)}
        used = {at for row in rows.values() for at, cell in enumerate(row) if TOKEN.search(cell)}
        for n, row in rows.items():
            holes = {at for at, cell in enumerate(row) if at in used and not TOKEN.search(cell)}
            lines[n] = between.join(HOLE if at in holes else cell for at, cell in enumerate(row))
    return lines


def _is_letters(row: list[str]) -> bool:
    cells = [bare(fold(cell).strip(' "')) for cell in row if TOKEN.search(cell)]
    return bool(cells) and all(
        _is_tile(cell) and (len(cell) == 1 or cell == "qu") for cell in cells
    )


def evened(lines: Iterable[Line]) -> list[Line]:
    """Fits the lines to the width that most of them can have."""
    lines = list(lines)
    widths = Counter(len(line.cells) for line in lines)
    widths.update(len(line.with_qu.cells) for line in lines if line.with_qu != line)
    width = max(widths, key=widths.__getitem__, default=0)
    return [line.fitted(width) for line in lines]


def board_in(line: Line) -> list[Line]:
    """Returns the rows of a board that is written on one line, or none if it is no board."""
    for between, fewest in ("/", 2), (r"[\s,;|/]+", 3):
        rows = evened(Line.of(line.number, row) for row in re.split(between, line.text) if row)
        shapes = {row.shape for row in rows}
        if len(shapes) == 1 and None not in shapes and min(len(rows), len(rows[0].cells)) >= fewest:
            return rows
    for cells in line.cells, line.with_qu.cells:
        if (side := BOARDS.get(len(cells))) and sum(len(bare(cell)) > 1 for cell in cells) <= side:
            pieces = (cells[start : start + side] for start in range(0, len(cells), side))
            return [Line.of(line.number, " ".join(piece)) for piece in pieces]
    return []


def _is_tile(cell: str) -> bool:
    return cell == HOLE or (len(letters := bare(cell)) <= MAX_CELL and letters.isalpha())


def bare(cell: str) -> str:
    """Returns a tile without its badge."""
    return cell[:-4] if BADGE.fullmatch(cell[-4:]) else cell
