"""Grid files, as people save them.

A size line settles where the grid is. Without one the grid is the largest block of equal rows.
If that leaves anything out it is a guess, which is only made when asked for, and always said.
"""

import re
from itertools import groupby
from typing import NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.grids.grid import HOLE, MAX_SIDE, Grid, check_size
from misfortune.grids.lines import (
    MAX_LINE,
    MAX_LINES,
    MAX_TEXT,
    Line,
    evened,
    json_fields,
    lines_of,
)
from misfortune.words.reader import excerpt

JSON_ROW = re.compile(r"""\[\s*(["']|$)""")
MIN_BOARD = 3  # Fewer rows than this, beside a blank line, are part of a grid and not a whole one.


class EmptyGrid(MisfortuneError):
    """The file has nothing in it."""


class NoSize(MisfortuneError):
    line: int
    text: str


class NotInRow(MisfortuneError):
    line: int
    text: str


class LongRow(MisfortuneError):
    line: int
    limit: int


class BrokenJson(MisfortuneError):
    """The file has JSON's brackets, and does not parse."""


class WrongWidth(MisfortuneError):
    line: int
    letters: int
    width: int


class SwappedSize(WrongWidth):
    """Every row is as long as the size says that the columns are."""


class AllOnOneLine(WrongWidth):
    """The row has as many letters as the whole grid should."""


class TooFewRows(MisfortuneError):
    height: int
    rows: int


class UnevenRow(MisfortuneError):
    line: int
    text: str


class RowsRunTogether(MisfortuneError):
    line: int


class NeedsLeniency(MisfortuneError):
    """The file breaks the format, but a lenient reading would take these rows."""

    cause: MisfortuneError
    rows: "RowsTaken"


class RowsTaken(NamedTuple):
    first: int
    last: int
    size: str


class SizeCounted(NamedTuple):
    """The file is all rows, and has no size line."""

    size: str


class FieldTaken(NamedTuple):
    """A JSON file has several fields, and this one is the grid."""

    name: str


class PrintedList(NamedTuple):
    """The words are those that are printed beside the grid."""

    words: int


class LeftOut(NamedTuple):
    first: int
    last: int | None  # None for all the rest
    text: str  # of the first


Note = RowsTaken | SizeCounted | FieldTaken | PrintedList | LeftOut


class GridText(NamedTuple):
    grid: Grid
    notes: list[Note]
    classic: bool = False  # It starts with its size, as the classic format does.


class Likeness(NamedTuple):
    """How like a grid a file is. Of two files, the one that compares greater is the grid."""

    sized: bool = False
    picture: bool = False
    spaced: bool = False  # its letters stand apart, as no word list's do
    even: bool = False  # every line is a row
    mostly_even: bool = False
    possible: bool = True  # False for what is plainly a word list


def read_grid(text: str, *, lenient: bool = False, needs_size: bool = True) -> GridText:
    """Returns the grid, and notes on what else the file held."""
    lines, notes = _lines(text)
    if not lines:
        raise EmptyGrid
    cause: MisfortuneError | None = None
    try:
        rows = _declared_rows(lines)
        return GridText(_grid(rows), notes + _left_out(lines[1:], rows), classic=True)
    except MisfortuneError as error:
        if lines[0].size or (needs_size and not lenient):
            cause = error

    lines = evened(lines)
    rows = _plain_rows(lines, cause if lines[0].size else None, whole=len(text) <= MAX_TEXT)
    grid = _grid(rows)
    if rows == lines and not cause:
        return GridText(grid, [*notes, SizeCounted(grid.size)])
    taken = RowsTaken(rows[0].number, rows[-1].number, grid.size)
    if not lenient:
        raise NeedsLeniency(cause or _misfit(lines, rows), taken)
    return GridText(grid, [*notes, taken, *_left_out(lines, rows)])


def likeness(text: str) -> Likeness:
    lines = evened(_lines(text)[0])
    block = _largest_block(lines)
    mostly = 1 < len(block) <= MAX_SIDE and _area(block) > _area(lines) / 2
    widths = {len(line.text) for line in lines if line.text.isalpha()}
    return Likeness(
        sized=bool(lines and lines[0].size),
        spaced=mostly and block[0].spaced,
        even=mostly and block == lines,
        mostly_even=mostly,
        possible=len(widths) < 3 or len(block) >= MIN_BOARD or lines[0].size is not None,
    )


def _lines(text: str) -> tuple[list[Line], list[Note]]:
    fields = {name: lines_of(rows) for name, rows in json_fields(text).items()}
    if not fields:
        return lines_of(text), []
    name = max(fields, key=lambda name: _area(_largest_block(evened(fields[name]))))
    return fields[name], [FieldTaken(excerpt(name))] if len(fields) > 1 else []


def _declared_rows(lines: list[Line]) -> list[Line]:
    """Returns the rows that the first line's size calls for."""
    top = lines[0]
    if not top.size:
        raise NoSize(top.number, excerpt(top.text))
    height, width = top.size
    check_size(height, width)
    # In the classic format a row that is too long is an error, so the tile must be written Qu.
    rows = [row.fitted(width) if "Qu" in row.text else row for row in lines[1 : 1 + height]]
    for row in rows:
        if not row.shape:
            raise _no_row(row)
        if (letters := len(row.cells)) != width:
            swapped = [len(each.cells) for each in lines[1 : 1 + width]] == [height] * width
            flat = letters == height * width
            kind = AllOnOneLine if flat else SwappedSize if swapped else WrongWidth
            raise kind(row.number, letters, width)
    if len(rows) < height:
        raise TooFewRows(height, len(rows))
    return rows


def _plain_rows(lines: list[Line], cause: MisfortuneError | None, whole: bool) -> list[Line]:
    """Returns the rows that the file's author must have meant. If there is doubt, it refuses."""
    block = _largest_block(lines)
    if any(JSON_ROW.search(line.text) for line in lines) and not block:
        raise BrokenJson
    cut_short = not whole or len(lines) == MAX_LINES
    if not block or (cut_short and block[-1] in lines[-2:]):
        check_size(len(block) or 1, 1)
        raise cause or _misfit(lines, block)
    first, last = lines.index(block[0]), lines.index(block[0]) + len(block)
    for index, line in enumerate(lines[:first]):
        if line.size and sorted(line.size) == sorted((len(block), len(block[0].cells))):
            return block
        if line.size:
            return _declared_rows(lines[index:])
    if len(block) == 1 < len(lines):
        flat = lines[0].text.isdigit() and _area(block) > _area(lines) / 2
        raise RowsRunTogether(block[0].number) if flat else _misfit(lines, block)
    odd = [line for line in lines if line.shape != block[0].shape]
    if len(odd) == 1 and odd[0] in lines[1:-1] and not any(line.after_gap for line in lines[1:]):
        raise _misfit(odd, block)  # It has rows on both sides, so it is a row too.
    for neighbour in lines[max(first - 1, 0) : first] + lines[last : last + 1]:
        if _is_faulty_row(neighbour, block):
            raise _misfit([neighbour], block)
    return block


def _is_faulty_row(line: Line, block: list[Line]) -> bool:
    """Says whether a line beside the block is one of its rows gone wrong, and so not a title."""
    row = block[0]
    if line.spaced != row.spaced or abs(len(line.cells) - len(row.cells)) > 1:
        return False
    if line.spaced:
        return sum(len(cell) == 1 and cell.isalpha() for cell in line.cells) > len(line.cells) / 2
    strays = sum(not cell.isalpha() and cell != HOLE for cell in line.cells)
    return strays == 1 and len(line.cells) == len(row.cells) and not line.text.endswith(":")


def _misfit(lines: list[Line], block: list[Line]) -> MisfortuneError:
    """Names the first line that is not in the block."""
    odd = next((line for line in lines if line not in block), lines[0])
    is_title = block and len(odd.stray) > 1 and "/" not in odd.stray
    return UnevenRow(odd.number, excerpt(odd.text)) if odd.shape or is_title else _no_row(odd)


def _no_row(line: Line) -> MisfortuneError:
    if len(line.text) == MAX_LINE:
        return LongRow(line.number, MAX_SIDE)
    return NotInRow(line.number, excerpt(line.stray))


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


def _area(lines: list[Line]) -> int:
    return sum(len(line.cells) for line in lines)
