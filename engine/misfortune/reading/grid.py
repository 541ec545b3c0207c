"""Finds a grid in a text. A size line decides it, or else it is the largest block of equal rows."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, islice
from typing import NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.grids.grid import BADGES, HOLE, MAX_SIDE, Grid, check_size
from misfortune.vocab.letters import excerpt, fold
from misfortune.vocab.wordlist import SHORT_LIST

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

MIN_BOARD = 3  # Fewer rows than this, beside a blank line, are part of a grid and not a whole one.
MIN_RUN = 12  # So many letters typed in one run are meant as a square.


class EmptyGrid(MisfortuneError):
    """The file has nothing in it."""


class NoGrid(MisfortuneError):
    """The picture shows no grid of letters."""


class OnlyWords(MisfortuneError):
    """A list of words came, and no grid."""


class NoSize(MisfortuneError):
    line: int
    text: str


class BadRow(MisfortuneError):
    line: int
    text: str  # what is no tile, or else the whole line
    limit: int


class WrongWidth(MisfortuneError):
    line: int
    letters: int
    width: int


class NoSquare(MisfortuneError):
    letters: int
    needed: int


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
        """Returns the first thing that keeps this line from being a row, if anything does."""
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


def _lines_of(text: str) -> list[Line]:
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
    cells = [_bare(fold(cell).strip(' "')) for cell in row if TOKEN.search(cell)]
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
        if (side := BOARDS.get(len(cells))) and sum(len(_bare(cell)) > 1 for cell in cells) <= side:
            pieces = (cells[start : start + side] for start in range(0, len(cells), side))
            return [Line.of(line.number, " ".join(piece)) for piece in pieces]
    return []


def _is_tile(cell: str) -> bool:
    return cell == HOLE or (len(letters := _bare(cell)) <= MAX_CELL and letters.isalpha())


def _bare(cell: str) -> str:
    """Returns a tile without its badge."""
    return cell[:-4] if BADGE.fullmatch(cell[-4:]) else cell


class GridText(NamedTuple):
    grid: Grid
    rest: list[str]  # the other paragraphs
    classic: bool = False  # It starts with its size, as the classic format does.


class Likeness(NamedTuple):
    """Of two things that were sent, the one that compares greater is the grid."""

    sized: bool = False
    picture: bool = False
    spaced: bool = False  # Its letters stand apart, as no word list's do.
    even: bool = False  # Every line is a row.
    mostly_even: bool = False

    @classmethod
    def of(cls, text: str) -> "Likeness":
        block = _largest_block(lines := evened(_lines_of(text)))
        mostly = 1 < len(block) <= SHORT_LIST and 2 * _area(block) > _area(lines)
        sized = bool(lines and lines[0].size)
        return cls(sized, False, mostly and block[0].spaced, mostly and block == lines, mostly)


def read_grid(text: str, *, strict: bool = False, typed: bool = False) -> GridText:
    """Returns the grid, and what else the text held. A strict one must start with its size."""
    lines = _lines_of(text)
    if not lines:
        raise EmptyGrid
    top = lines[0]
    if strict and not top.size:
        raise NoSize(top.number, excerpt(top.text))
    if typed and len(lines) == 1 and MIN_RUN <= (count := len(top.cells)) <= max(BOARDS) + 2:
        raise NoSquare(count, min(BOARDS, key=lambda needed: abs(needed - count)))
    block = _largest_block(even := evened(lines))
    above = [line for line in lines if not block or line.number <= block[0].number]
    sized = next((line for line in above if line.size), None)
    found = (len(block), len(block[0].cells)) if block else (0, 0)
    swapped = sized and found != sized.size == found[::-1]
    if sized and (strict or not swapped):
        rows = _declared_rows(lines[lines.index(sized) :])
    else:
        rows = _checked(block, even, whole=len(text) <= MAX_TEXT and len(lines) < MAX_LINES)
    taken = range(rows[0].number, rows[-1].number + 1)
    rest = _paragraphs([line for line in lines if line.number not in taken and line is not sized])
    texts = ["\n".join(line.text for line in paragraph) for paragraph in rest]
    return GridText(Grid.of(row.cells for row in rows), texts, sized is top and not swapped)


def _declared_rows(lines: list[Line]) -> list[Line]:
    """Returns the rows that the first line's size calls for."""
    height, width = lines[0].size or (0, 0)
    check_size(height, width)
    # In the classic format a row that is too long is an error, so the tile must be written Qu.
    rows = [row.fitted(width) if "Qu" in row.text else row for row in lines[1 : 1 + height]]
    for row in rows:
        if not row.shape:
            raise _misfit(row)
        if len(row.cells) != width:
            raise WrongWidth(row.number, len(row.cells), width)
    if len(rows) < height:
        raise WrongWidth(lines[-1].number + 1, 0, width)
    return rows


def _checked(block: list[Line], lines: list[Line], whole: bool) -> list[Line]:
    """Returns the block, unless a line near it is one of its rows gone wrong."""
    widths = {len(line.text) for line in lines if line.text.isalpha()}
    wordy = len(widths) > 2 and 2 * _area(block) <= _area(lines)
    if not block or len(block) == 1 < len(lines) or (not whole and block[-1] in lines[-2:]):
        check_size(len(block) or 1, 1)
        raise OnlyWords if wordy else _misfit(max(lines, key=lambda line: len(line.text)))
    row = block[0]
    near = [
        line for each in _paragraphs(lines) if row in each or block[-1] in each for line in each
    ]
    alike = [n for n, line in enumerate(near) if line.shape == row.shape]
    for n, line in enumerate(near):
        close = line.spaced == row.spaced and abs(len(line.cells) - len(row.cells)) <= 1
        # A word above the rows is a title, and several below them are a list.
        lettered = 2 * sum(len(_bare(cell)) == 1 for cell in line.cells) > len(line.cells)
        is_word = line.text.removesuffix(":").isalpha() and not n == len(near) - 1 == alike[-1] + 1
        touching = alike[0] - 1 <= n <= alike[-1] + 1 and close and lettered and not is_word
        if line.shape != row.shape and (touching or alike[0] < n < alike[-1]):
            raise OnlyWords if wordy else _misfit(line)
    if wordy and len(block) < MIN_BOARD:
        raise OnlyWords
    return block


def _misfit(line: Line) -> BadRow:
    is_mark = line.stray and not line.stray.isalpha()
    return BadRow(line.number, excerpt(line.stray if is_mark else line.text), MAX_SIDE)


def _largest_block(lines: list[Line]) -> list[Line]:
    blocks: list[list[Line]] = []
    above: list[Line] = []
    for paragraph in _paragraphs(lines):
        runs = [list(run) for _, run in groupby(paragraph, lambda line: line.shape)]
        for run in runs:
            # A grid may have blank lines in it, but a word list below it is no part of it.
            if run[0].shape and len(runs) == 1 and _continues(above, run):
                blocks[-1] += run
            elif run[0].shape:
                blocks.append(run.copy())
            above = run
    return max(blocks, key=_area, default=[])


def _continues(above: list[Line], below: list[Line]) -> bool:
    """Says whether the rows on the two sides of a blank line are of one grid."""
    if not above or above[0].shape != below[0].shape:
        return False
    width = len(above[0].cells)
    fewer, more = sorted((len(above), len(below)))
    apart = fewer >= MIN_BOARD or more == width >= MIN_BOARD
    return fewer + more == width or not apart


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        if not paragraphs or line.number > paragraphs[-1][-1].number + 1:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _area(lines: list[Line]) -> int:
    return sum(len(line.cells) for line in lines)
