"""Finds a board in a line of chat, among whatever else was said."""

import re
from collections import Counter
from itertools import groupby

from misfortune.grids.grid import HOLE
from misfortune.grids.lines import Line, board_in, evened

MIN_SIDE = 4  # "Can you see" would be a board of three.


def typed_board(text: str) -> str:
    """Returns the rows, one on each line, or nothing if no board was typed.

    A board with a fault in it is returned too, so that the reader can name the fault.
    """
    text = text.strip(",:?!… \n")
    # A last full stop may be a hole, or a phone's doing.
    rows = _whole(text) or _whole(text.rstrip(HOLE)) or _among_words(text)
    return "\n".join(row.text for row in rows) or _faulty(text)


def could_be_talk(board: str) -> bool:
    return len(board.splitlines()) < MIN_SIDE


def _whole(text: str) -> list[Line]:
    if "\n" not in text:
        return board_in(Line.of(1, text))
    rows = _rows(text, "\n")
    return rows if len({row.shape for row in rows}) == 1 else []


def _among_words(text: str) -> list[Line]:
    """Beside other words only a square is taken, or a mistyped row would be dropped as a word."""
    for between in "[\n/]", r"[\s,;:?!/]+":
        for shape, run in groupby(_rows(text, between), lambda row: row.shape):
            rows = list(run)
            if shape and MIN_SIDE <= len(rows) == shape[0]:
                return rows
    return next(filter(None, (board_in(Line.of(1, word)) for word in text.split())), [])


def _faulty(text: str) -> str:
    if "\n" in text:
        return text
    between = " / " if " / " in text else "/" if text.count("/") > text.count(" ") else r"\s+"
    rows = _rows(text, between)
    widths = Counter(len(row.cells) for row in rows)
    alike = max(widths.values(), default=0)
    return "\n".join(row.text for row in rows) if alike >= max(3, len(rows) - 2) else ""


def _rows(text: str, between: str) -> list[Line]:
    return evened(Line.of(1, row.strip()) for row in re.split(between, text) if row.strip())
