"""Grid files, as people save them.

A size line settles where the grid is. Without one the grid is the largest block of equal rows,
which is a guess, so it is only made when asked for and always says what it left out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.grids.grid import MAX_SIDE, Grid, check_size
from misfortune.words.letters import fold
from misfortune.words.reader import excerpt

MAX_CELL = 3  # letters
# A grid is looked for this far down and across, so a huge file is refused as fast as a small one.
MAX_LINES = 2_000
MAX_LINE = 2_000

TOKEN = re.compile(r'[^\s,;|"\ufeff\u200b]+')
SIZE = re.compile(r"(\d{1,9})(?: ?[x×*] ?| )(\d{1,9})")


class EmptyGrid(MisfortuneError):
    """The file has nothing in it."""


class NoSize(MisfortuneError):
    line: int
    text: str


class NotInRow(MisfortuneError):
    line: int
    text: str


class WrongWidth(MisfortuneError):
    line: int
    letters: int
    height: int
    width: int


class TooFewRows(MisfortuneError):
    height: int
    rows: int


class UnevenRow(MisfortuneError):
    line: int
    text: str


class RowsRunTogether(MisfortuneError):
    """Besides the cause, one line looks as if it held several rows."""

    cause: MisfortuneError
    line: int


class NeedsLeniency(MisfortuneError):
    """The file breaks the format, but a lenient reading would take these rows."""

    cause: MisfortuneError
    rows: "RowsTaken"


class RowsTaken(NamedTuple):
    first: int
    last: int
    size: str


class LeftOut(NamedTuple):
    first: int
    last: int | None  # None for all the rest
    text: str  # of the first


Note = RowsTaken | LeftOut


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    tokens: list[str]
    after_gap: bool

    @property
    def spaced(self) -> bool:
        return len(self.tokens) > 1

    @property
    def cells(self) -> list[str]:
        return self.tokens if self.spaced else list(self.tokens[0])

    @property
    def stray(self) -> str:
        """The first thing that keeps this line from being a row, if anything does."""
        if len(self.text) == MAX_LINE:
            return self.text
        return next((cell for cell in self.cells if len(cell) > MAX_CELL or not cell.isalpha()), "")

    @property
    def shape(self) -> tuple[int, bool] | None:
        """The same for all the rows of one grid."""
        return None if self.stray else (len(self.cells), self.spaced)

    @property
    def size(self) -> tuple[int, int] | None:
        match = SIZE.fullmatch(" ".join(self.tokens))
        return (int(match[1]), int(match[2])) if match else None


class Likeness(NamedTuple):
    """How like a grid a file is. Of two files, the one that compares greater is the grid."""

    sized: bool = False
    spaced: bool = False  # its letters stand apart, as no word list's do
    rectangular: bool = False
    mostly_rectangular: bool = False
    well_formed: bool = False


def read_grid(text: str, *, lenient: bool = False, pasted: bool = False) -> tuple[Grid, list[Note]]:
    """Returns the grid, and notes on what else the file held. A pasted one needs no size line."""
    lines = _lines(text)
    if not lines:
        raise EmptyGrid
    try:
        rows = _declared_rows(lines)
        return _grid(rows), _left_out(lines[1:], rows)
    except MisfortuneError as error:
        cause = _uneven(lines) if pasted and not lines[0].size else error

    rows = _plain_rows(lines, cause)
    grid = _grid(rows)
    if pasted and rows == lines:
        return grid, []
    taken = RowsTaken(rows[0].number, rows[-1].number, grid.size)
    if not lenient:
        raise NeedsLeniency(cause, taken)
    return grid, [taken, *_left_out(lines, rows)]


def likeness(text: str, *, pasted: bool = False) -> Likeness:
    try:
        well_formed = bool(read_grid(text, pasted=pasted))
    except MisfortuneError:
        well_formed = False
    lines = _lines(text)
    block = _largest_block(lines)
    mostly = 1 < len(block) <= MAX_SIDE and _area(block) > _area(lines) / 2
    return Likeness(
        bool(lines and lines[0].size),
        mostly and block[0].spaced,
        mostly and block == lines,
        mostly,
        well_formed,
    )


def _lines(text: str) -> list[Line]:
    def filled() -> Iterator[Line]:
        last = 0
        for number, line in enumerate(text.splitlines(), 1):
            if TOKEN.search(line):
                line = line.strip()[:MAX_LINE]
                yield Line(number, line, TOKEN.findall(fold(line)) or [line], number > last + 1)
                last = number

    return list(islice(filled(), MAX_LINES))


def _declared_rows(lines: list[Line]) -> list[Line]:
    """The rows that the first line's size calls for."""
    top = lines[0]
    if not top.size:
        raise NoSize(top.number, excerpt(top.text))
    height, width = top.size
    check_size(height, width)
    rows = lines[1 : 1 + height]
    for row in rows:
        if row.stray:
            raise NotInRow(row.number, excerpt(row.stray))
        if len(row.cells) != width:
            raise WrongWidth(row.number, len(row.cells), height, width)
    if len(rows) < height:
        raise TooFewRows(height, len(rows))
    return rows


def _uneven(lines: list[Line]) -> UnevenRow:
    numbers = {row.number for row in _largest_block(lines)}
    odd = next((line for line in lines if line.number not in numbers), lines[0])
    return UnevenRow(odd.number, excerpt(odd.text))


def _plain_rows(lines: list[Line], error: MisfortuneError) -> list[Line]:
    """The rows that the file's author must have meant. If there is doubt, the error stands."""
    block = _largest_block(lines)
    if not block or block[-1] in lines[MAX_LINES - 1 :]:
        raise error
    for index, line in enumerate(lines[: lines.index(block[0])]):
        if line.size and sorted(line.size) == sorted(_size(block)):
            return block
        if line.size:
            return _declared_rows(lines[index:])
    if len(block) == 1 < len(lines):
        flat = _area(block) > _area(lines) / 2
        raise RowsRunTogether(error, block[0].number) if flat else error
    return block


def _largest_block(lines: list[Line]) -> list[Line]:
    blocks: list[list[Line]] = []
    last = None
    for paragraph in _paragraphs(lines):
        runs = [(shape, list(run)) for shape, run in groupby(paragraph, lambda line: line.shape)]
        for shape, run in runs:
            # A grid may be double-spaced, but a word list below it is no part of it.
            if shape and shape == last and len(runs) == 1:
                blocks[-1] += run
            elif shape:
                blocks.append(run)
            last = shape
    return max(blocks, key=_area, default=[])


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        if line.after_gap or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _left_out(lines: list[Line], rows: list[Line]) -> list[Note]:
    notes: list[Note] = []
    if above := [line for line in lines if line.number < rows[0].number]:
        notes.append(LeftOut(above[0].number, above[-1].number, excerpt(above[0].text)))
    if below := [line for line in lines if line.number > rows[-1].number]:
        notes.append(LeftOut(below[0].number, None, excerpt(below[0].text)))
    return notes


def _grid(rows: list[Line]) -> Grid:
    return Grid.of(row.cells for row in rows)


def _size(rows: list[Line]) -> tuple[int, int]:
    return len(rows), len(rows[0].cells)


def _area(lines: list[Line]) -> int:
    return sum(len(line.cells) for line in lines)
