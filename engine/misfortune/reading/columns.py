"""Which cells of a table are words, and which are their clues. In doubt, every cell is a word."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from misfortune.reading import entries
from misfortune.reading.entries import CLUE_HEADINGS, NUMBER, WORD_HEADINGS, Entry, most
from misfortune.reading.formats import Row
from misfortune.vocab.language import named
from misfortune.vocab.letters import fold

ALL, HEADED = "all", "headed"  # Nothing is left out; the first row is.
SPACES, PHRASES = "spaces", "phrases"  # A space parts two words; it does not.
LABELS, CLUES = "labels", "clues"  # The words are after each colon; they are before it.
WAYS = SPACES, PHRASES, LABELS, CLUES, HEADED, ALL
"""The ways of reading a list that can be chosen, besides each column by its number."""

MAX_TITLES = 4  # rows above the headings
NO_NUMBER = {"n/a", "#n/a", "na", "nan", "null", "none", "-", "?"}
TOTAL = re.compile(r"(?i:grand total|totals?|sum):?, , .*\d.*")
RUN = re.compile(r"(?i:(?:(?!the\b)\S{3,}+ ?){4,}+)")  # A phrase has short words, or few.
ALONE = re.compile(r"([A-Za-z][A-Za-z']*[A-Za-z])(?: \d+)?")  # Most lines need no other rule.
FORMULA = re.compile(r"'(?='*[=+@-])")  # A spreadsheet takes what follows this mark as text.


class Layout(NamedTuple):
    top: int  # how many rows are titles and headings
    words: int | None = None  # None if every column has them
    clues: int | None = None
    numbers: frozenset[int] = frozenset()


def read_rows(
    head: list[Row], rest: Iterable[Row], headed: bool, is_table: bool, way: str
) -> Iterator[Entry]:
    """Yields all that the rows hold. `head` has the first of them, which decide how to read all."""
    alone = len(head) == 1 and not (headed or is_table or way)  # It heads nothing.
    layout = Layout(0) if way == ALL or alone else _lay_out(head, headed, is_table, way)
    lines = [", ".join(filter(None, row)) for row in head[layout.top :]]
    lists = [entries.is_list(line.partition(":")[2]) for line in lines if ":" in line[:-1]]
    listed = any(lists) and 2 * sum(lists) >= len(lists)
    labels = way == LABELS or (listed and way != CLUES)
    found = _entries(head, rest, layout, labels, way == ALL)
    if way == SPACES or (not way and layout.words is None and _are_spaced(head, layout, labels)):
        return (each for entry in found for each in _apart(*entry))
    return found


def _entries(
    head: list[Row], rest: Iterable[Row], layout: Layout, labels: bool, every_cell: bool
) -> Iterator[Entry]:
    top, words, clues, numbers = layout
    titles = head[:top]
    yield from (("", ", ".join(filter(None, row))) for row in titles)
    is_plain = not titles and words is clues is None
    for row in chain(head[top:], rest):
        if is_plain and len(row) == 1 and (alone := ALONE.fullmatch(row[0])):
            yield alone[1], ""
            continue
        if row in titles or row[0].startswith("#") or ("" in row and TOTAL.match(", ".join(row))):
            yield "", ", ".join(filter(None, row))  # Joined files repeat their headings.
            continue
        clue = row[clues] if clues is not None and clues < len(row) else ""
        clue = clue[1:] if FORMULA.match(clue) else clue
        if words is not None:
            line = row[words] if words < len(row) else ""
        elif len(row) > 1:
            line = ", ".join(c for n, c in enumerate(row) if n != clues and n not in numbers)
        else:
            line = row[0]
        if line.isalpha() or not line:
            yield line, clue if line else ", ".join(filter(None, row))
            continue
        line = entries.CLUE_MARK.sub(",", line) if every_cell else line
        found = list(entries.entries(line, labels))
        if clue:
            yield from [(word, clue) for word, _ in found if word] or [("", clue)]
        yield from (each for each in found if each[1] or not clue)


def _lay_out(head: list[Row], headed: bool, is_table: bool, way: str) -> Layout:
    lone = [sum(map(bool, row)) == 1 or row[0].startswith(("#", "sep=")) for row in head]
    titles = 0 if headed else next((n for n, alone in enumerate(lone) if not alone), 0)
    titles = titles if titles <= MAX_TITLES else 0
    titles = next((n for n, row in enumerate(head[: MAX_TITLES + 1]) if _heads_both(row)), titles)
    if titles and head[titles - 1][0] == "#":  # Alone in its cell, this heads the rows' numbers.
        titles -= 1
    first, body = [fold(cell) for cell in head[titles]], head[titles + 1 :]
    columns = [list(filter(None, column)) for column in zip_longest(*body, fillvalue="")]
    numbers = frozenset(n for n, cells in enumerate(columns) if _are_numbers(cells))
    texts = [n for n, cells in enumerate(columns) if cells and n not in numbers]
    prose = [n for n in texts if len(texts) > 1 and most(map(_is_sentence, columns[n]))]
    words, clues = _under(first, WORD_HEADINGS), _under(first, CLUE_HEADINGS)
    known = (words is not None) + (clues is not None) + sum(map(_is_language, first))
    over_numbers = any(n < len(first) and _is_name(first[n]) for n in numbers)
    # One known heading among plain words may be just another word, unless the file is a table.
    sure = numbers or prose or (is_table and _under(first, entries.WORD_NAMES) is not None)
    if headed or way == HEADED or known > 1 or over_numbers or (known and (sure or way.isdigit())):
        top = titles + 1
    else:
        top, words, clues = 0, None, None
    if way.isdigit():
        words = int(way) - 1
        clues = next((n for n in texts if n > words), None)
    elif clues is None:
        clues = next((n for n in reversed(prose) if n != words), None)
    return Layout(top, words, clues, numbers)


def _under(headings: Row, names: Iterable[str]) -> int | None:
    """Returns the column that is headed by the first of the names, or by its plural."""
    found = (each for name in names for each in (name, f"{name}s") if each in headings)
    return next(map(headings.index, found), None)


def _heads_both(row: Row) -> bool:
    headings = list(map(fold, row))
    return None not in (_under(headings, entries.WORD_NAMES), _under(headings, CLUE_HEADINGS))


def _is_language(heading: str) -> bool:
    return 2 < len(heading) < 20 and (heading == "italian" or named(heading) is not None)


def _is_name(heading: str) -> bool:
    return heading not in NO_NUMBER and (heading[:1].isalpha() or heading == "#")


def _is_sentence(cell: str) -> bool:
    return entries.entry(cell)[0].count(" ") > 1 or entries.PROSE.match(cell) is not None


def _are_numbers(cells: list[str]) -> bool:
    """One word among them is enough to make it a column of words."""
    given = [cell for cell in cells if cell.lower() not in NO_NUMBER]
    return most(map(NUMBER.fullmatch, given)) and not any(map(str.isalpha, given))


def _are_spaced(head: list[Row], layout: Layout, labels: bool) -> bool:
    """Says whether only spaces part the words, on one line, or mostly on lines of no phrase."""
    if any(len(row) > 1 or re.search(entries.DELIMITER, row[0]) for row in head):
        return False
    found = [entry for entry in _entries(head, (), layout, labels, False) if entry[0]]
    return len(head) == 1 or len(found) == 1 or most(RUN.fullmatch(word) for word, _ in found)


def _apart(word: str, clue: str) -> list[Entry]:
    return [(word, clue)] if clue else [entries.entry(each) for each in word.split()]
