"""Tables: one column has the words and another their clues, or else every cell is a word."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile, zip_longest
from typing import NamedTuple

from misfortune.words.entries import (
    SAMPLE,
    WORD_HEADINGS,
    Aside,
    Assumed,
    Columns,
    Entry,
    Item,
    blocks,
)
from misfortune.words.letters import fold, letters_of
from misfortune.words.shapes import lines
from misfortune.words.shapes.lines import NUMBER, entry, most, undressed

MAX_COLUMNS = 100  # More than this are a list of words, and no table.
MAX_TITLES = 6  # rows

# A column is looked for under each of these in turn.
WORD_NAMES = WORD_HEADINGS, {"term", "phrase", "answer", "entry", "lemma", "front"}, {"name"}
CLUE_NAMES = (
    {"clue", "hint", "definition", "meaning", "description", "translation", "question", "back"}
    | {"pista", "definición", "indice", "définition", "hinweis", "bedeutung", "dica", "gloss"},
)
LANGUAGES = {"english", "spanish", "french", "german", "dutch", "italian", "portuguese"}
NO_NUMBER = {"n/a", "#n/a", "na", "nan", "null", "-", "?"}

FIRST_MARK = re.compile(rf"({lines.DELIMITER})|{lines.CLUE_MARK.pattern}|{lines.EN_DASH.pattern}")
DECLARED = re.compile(r"\A\s*+\"?sep=(.)|^#separator:(.+)", re.MULTILINE)  # by Excel and by Anki
TOTAL = re.compile(r"[\W\d]*+(?:grand total|totals?|sum)\W*+\d[\W\d]*+", re.IGNORECASE)
NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}

Row = Sequence[str]


class Layout(NamedTuple):
    headings: Row  # empty if it has none
    words: int | None  # None if every column has them
    clues: int | None = None


def delimiter_of(text: str) -> str:
    """Returns what separates the columns. It is empty if the text is no table."""
    if declared := DECLARED.search(text, 0, lines.WIDEST):
        mark = NAMED.get(fold(declared[2] or "").strip(), declared[1] or declared[2])
        if mark in NAMED.values():
            return mark
    head = lines.sample(text)
    marks: list[str | None] = [first[1] for line in head if (first := FIRST_MARK.search(line))]
    for delimiter, count in Counter(marks).most_common(1):
        if not delimiter or max(map(len, head)) >= lines.WIDEST:
            break
        top = [undressed(cell.strip()) for cell in head[0].split(delimiter)]
        if len(head) == 1:  # This is a list, or else the headings of an empty table.
            return delimiter if len(top) < 6 and _names_both(top) else ""
        if 2 * count >= len(head) or (len(top) > 1 and named(top, WORD_NAMES) is not None):
            return delimiter
    return ""


def items(text: str, delimiter: str) -> Iterator[Item]:
    body, _, last = text.rstrip().rpartition("\n")
    if TOTAL.fullmatch(last[: lines.WIDEST]):
        text = body
        yield Aside(last)
    rows = _rows(text, delimiter)
    head = list(islice(rows, SAMPLE))
    top = _above(head)
    sample = [row for row in head[top:] if not _is_comment(row)]
    layout = lay_out(sample, flashcards="#separator:" in text[: lines.WIDEST])
    for row in head[:top]:
        yield _aside(row)
    if layout.words is None and not top and not layout.headings:
        yield from lines.items(text)  # It may have several kinds of separator.
    else:
        yield from row_items(layout, chain(head[top:], rows))


def row_items(layout: Layout, rows: Iterable[Row]) -> Iterator[Item]:
    """Yields what the rows hold. Files that were joined end to end repeat their headings."""
    headings, words, clues = layout
    if words is None:
        yield Assumed.SEPARATED
    elif clues is not None:
        yield Columns(_name(headings, words), _name(headings, clues))
    for row in rows:
        if _is_comment(row) or (headings and row == headings):
            yield _aside(row)
            continue
        if words is None:
            yield from map(entry, filter(None, row))
            continue
        cells = {column: cell for column, cell in enumerate(row) if cell}
        if word := cells.pop(words, ""):
            word, bracketed = entry(word)
            clue = "" if clues is None else cells.pop(clues, "")
            yield Entry(word, clue or bracketed)
            if clue and bracketed:
                yield Aside(bracketed)
        for cell in cells.values():
            if NUMBER.fullmatch(cell):
                yield Assumed.FIGURES
                continue
            if clues is None:
                yield Columns(_name(headings, words), "")
            yield Aside(cell)


def lay_out(rows: list[Row], *, headed: bool = False, flashcards: bool = False) -> Layout:
    """Decides from a table's first rows what each column is for."""
    if not rows or max(map(len, rows)) > MAX_COLUMNS:
        return Layout(rows[0] if headed else (), None)
    headings = rows[0] if headed or _is_headed(rows) else ()
    body = rows[bool(headings) :]
    columns = {
        number: cells
        for number, column in enumerate(zip_longest(*body, fillvalue=""))
        if (cells := list(filter(None, column)))
    }
    texts = [number for number, cells in columns.items() if not _are_numbers(cells)]
    varied = [number for number in texts if not _are_categories(columns[number])] or texts
    wordy = [number for number in varied if _are_words(columns[number])]
    words, clues = named(headings, WORD_NAMES), named(headings, CLUE_NAMES)
    if words is None:
        pairs = _are_flashcards(headings, body)
        one_column = headed or flashcards or pairs or clues is not None or wordy != list(columns)
        ragged = not (headings or flashcards or most(len(row) == len(body[-1]) for row in body))
        candidates = [number for number in wordy or varied if number != clues]
        if not (one_column and candidates) or (ragged and len(columns) > 2 and texts == [*columns]):
            return Layout(headings, None)
        words = candidates[0]
    if clues is None:
        # Prose is the likeliest clue, and after that the next column.
        others = sorted(set(varied) - {words}, key=lambda number: (number in wordy, number))
        clues = next(iter(others), None)
    return Layout(headings, words, clues)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Yields the rows that are not blank. A quotation mark that never closes swallows none."""
    source = (line for block in blocks(text) for line in block.splitlines(keepends=True))
    for line in source:
        waiting = [line]
        while waiting:
            quoted = '"' in waiting[0] and len(waiting[0]) < lines.WIDEST
            cells = _quoted_row(waiting, source, delimiter) if quoted else None
            row = [cell.strip() for cell in cells or waiting.pop(0).split(delimiter, lines.WIDEST)]
            if any(row):
                yield row


def _quoted_row(waiting: list[str], source: Iterator[str], delimiter: str) -> list[str] | None:
    """Takes one row off the waiting lines, with the further lines that a cell of it runs on to."""

    def following() -> Iterator[str]:
        yield from waiting[:]
        for line in islice(source, max(20 - len(waiting), 0)):
            waiting.append(line)
            yield line

    reader = csv.reader(following(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        row = next(reader)
    except csv.Error:
        return None
    del waiting[: reader.line_num]
    return row


def _above(rows: list[Row]) -> int:
    """Returns how many rows stand above the table, as its title or as comments."""
    for number, row in enumerate(rows[:MAX_TITLES]):
        if _names_both(row):
            return number
    alone = list(takewhile(lambda row: _is_comment(row) or sum(map(bool, row)) == 1, rows))
    if _is_headed(rows[len(alone) :]):
        return len(alone)
    # With no headings to show where the table starts, a lone word may be one that has no clue.
    return len(list(takewhile(lambda row: _is_comment(row) or " " in "".join(row), alone)))


def _aside(row: Row) -> Aside:
    return Aside(", ".join(filter(None, row)))


def _is_comment(row: Row) -> bool:
    """A cell that is `#` alone heads a column of numbers."""
    return row[0].startswith(("#", "sep=")) and (row[0] != "#" or not any(row[1:]))


def _names_both(row: Row) -> bool:
    return None not in (named(row, WORD_NAMES[:1]), named(row, CLUE_NAMES))


def _is_headed(rows: list[Row]) -> bool:
    if rows and _names_both(rows[0]):
        return True
    if len(rows) < 2 or sum(map(bool, rows[0])) < 2:
        return False
    first, *body = rows
    if any(map(NUMBER.fullmatch, first)):
        return False
    if named(first, WORD_NAMES[:1]) is not None or _heads_clues(rows):
        return True
    for number, cell in enumerate(first[:MAX_COLUMNS]):
        below = [row[number] for row in body if number < len(row) and row[number]]
        if re.match(r"#|\w", cell) and fold(cell) not in NO_NUMBER and _are_numbers(below):
            return True
    return all(cell[0].isupper() for cell in first if cell) and most(r[0].islower() for r in body)


def _heads_clues(rows: list[Row]) -> bool:
    """`hint` and `back` are words too, so something else must show that they are headings."""
    first, *body = rows
    if (clues := named(first, CLUE_NAMES)) is None:
        return False
    if named(first, [*WORD_NAMES, LANGUAGES]) is not None or _are_flashcards((), rows):
        return True
    columns = [list(filter(None, column)) for column in zip_longest(*body, fillvalue="")]
    below = columns[clues] if clues < len(columns) else []
    return not "".join(below).isalpha() or any(map(_are_categories, columns))


def named(headings: Row, names: Iterable[Iterable[str]]) -> int | None:
    """Returns the first column whose heading is one of the names, or their plural."""
    folded = [fold(heading) for heading in headings]
    for group in names:
        for number, heading in enumerate(folded):
            if heading in group or heading.removesuffix("s") in group:
                return number
    return None


def _name(headings: Row, column: int) -> str:
    return (headings[column][:99] if column < len(headings) else "") or str(column + 1)


def _are_flashcards(headings: Row, body: list[Row]) -> bool:
    """Says whether two columns of words pair up. A puzzle's words are printed in capitals."""
    if headings:
        return named(headings, [LANGUAGES]) is not None
    pairs = len(body) > 2 and all(len(row) == 2 and all(row) for row in body)
    return pairs and not all("".join(row).isupper() for row in body)


def _are_numbers(cells: list[str]) -> bool:
    return most(NUMBER.fullmatch(cell) for cell in cells if fold(cell) not in NO_NUMBER)


def _are_categories(cells: list[str]) -> bool:
    repeated = len(cells) > 2 and 2 * len(set(cells)) <= len(cells)
    return repeated and most(cell.count(" ") < lines.LONGEST_PHRASE for cell in cells)


def _are_words(cells: list[str]) -> bool:
    texts = [entry(cell).text for cell in cells]
    prose = 2 * sum(text.count(" ") > 1 for text in texts) >= len(texts)
    return not prose and most(letters_of(fold(text)).isalpha() for text in texts)
