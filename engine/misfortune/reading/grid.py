"""A size line decides where a grid is. With none, it is the largest block of equal rows."""

from itertools import groupby
from typing import NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.grids.grid import MAX_SIDE, Grid, check_size
from misfortune.reading.lines import (
    BOARDS,
    MAX_LINE,
    MAX_LINES,
    MAX_TEXT,
    Line,
    bare,
    evened,
    lines_of,
)
from misfortune.vocab.letters import excerpt

MIN_BOARD = 3  # Fewer rows than this, beside a blank line, are part of a grid and not a whole one.
MIN_RUN = 12  # So many letters typed in one run are meant as a square.


class EmptyGrid(MisfortuneError):
    """The file has nothing in it."""


class OnlyWords(MisfortuneError):
    """A list of words came, and no grid."""


class NoSize(MisfortuneError):
    line: int
    text: str


class NotInRow(MisfortuneError):
    line: int
    text: str


class LongRow(MisfortuneError):
    line: int
    limit: int


class UnevenRow(MisfortuneError):
    line: int
    text: str


class WrongWidth(MisfortuneError):
    line: int
    letters: int
    width: int


class TooFewRows(MisfortuneError):
    height: int
    rows: int


class NoSquare(MisfortuneError):
    letters: int
    needed: int


class GridText(NamedTuple):
    grid: Grid
    rest: list[list[str]]  # the other lines, by paragraph
    classic: bool = False  # It starts with its size, as the classic format does.


def read_grid(text: str, *, strict: bool = False, typed: bool = False) -> GridText:
    """Returns the grid, and what else the text held. A strict one must start with its size."""
    lines = lines_of(text)
    if not lines:
        raise EmptyGrid
    top = lines[0]
    if strict and not top.size:
        raise NoSize(top.number, excerpt(top.text))
    if typed and len(lines) == 1 and MIN_RUN <= (count := len(top.cells)) <= max(BOARDS) + 2:
        raise NoSquare(count, min(BOARDS, key=lambda needed: abs(needed - count)))
    block = largest_block(even := evened(lines))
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
    texts = [[line.text for line in paragraph] for paragraph in rest]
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
        raise TooFewRows(height, len(rows))
    return rows


def _checked(block: list[Line], lines: list[Line], whole: bool) -> list[Line]:
    """Returns the block, unless a line near it is one of its rows gone wrong."""
    widths = {len(line.text) for line in lines if line.text.isalpha()}
    wordy = len(widths) > 2 and 2 * area(block) <= area(lines)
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
        lettered = 2 * sum(len(bare(cell)) == 1 for cell in line.cells) > len(line.cells)
        is_word = line.text.removesuffix(":").isalpha() and not n == len(near) - 1 == alike[-1] + 1
        touching = alike[0] - 1 <= n <= alike[-1] + 1 and close and lettered and not is_word
        if line.shape != row.shape and (touching or alike[0] < n < alike[-1]):
            raise OnlyWords if wordy else _misfit(line)
    if wordy and len(block) < MIN_BOARD:
        raise OnlyWords
    return block


def _misfit(line: Line) -> MisfortuneError:
    if len(line.text) == MAX_LINE:
        return LongRow(line.number, MAX_SIDE)
    if line.stray and not line.stray.isalpha():
        return NotInRow(line.number, excerpt(line.stray))
    return UnevenRow(line.number, excerpt(line.text))


def largest_block(lines: list[Line]) -> list[Line]:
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
    return max(blocks, key=area, default=[])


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


def area(lines: list[Line]) -> int:
    return sum(len(line.cells) for line in lines)
