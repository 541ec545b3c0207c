"""Says which parts of a line or a table are words, and which are clues. In doubt, all are words."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from misfortune.vocab.language import named
from misfortune.vocab.letters import fold

# What people call a column, in the languages that lists most often come in. The first is preferred.
WORD_NAMES = (
    *("word", "words", "palabra", "palabras", "mot", "mots", "wort", "wörter", "woord", "woorden"),
    *("palavra", "palavras", "parola", "parole", "słowo", "hasło", "kelime", "слово", "слова"),
)
WORD_HEADINGS = (*WORD_NAMES, "term", "phrase", "answer", "entry", "lemma", "front", "name")
CLUE_HEADINGS = (
    *("clue", "hint", "definition", "meaning", "description", "translation", "question", "back"),
    *("pista", "definición", "indice", "définition", "hinweis", "bedeutung", "dica", "gloss"),
)

DELIMITER = r"[;|\t]|,(?!\d)|(?<!\d),"  # The comma of 1,200 is none.
SEPARATOR = re.compile(rf"(?:{DELIMITER})(?![^()]{{0,80}}\))(?: (?i:and|or|&) )?|  ")
CLUE_MARK = re.compile(r":(?!//)|=|—|(?<=\S)[-–] | [-–] ")
NEXT_CLUE = re.compile(rf"[,;] (?=[^,;.]{{1,32}}?(?:{CLUE_MARK.pattern}))")
BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
PROSE = re.compile(r"(?i:an?|it|to|the|or) ")  # how a clue, or a part of one, tends to open
REMARK = re.compile(r"""(?<!\S)#|^//|^sep=|^\[[^\[\]"',]+\]$""")
NUMBER = re.compile(r"[-+(]?[$€£]?\d[\d\s.,:/eE%€£)+-]*+")
BULLET = re.compile(
    r"(?:(?:- )?\[[ xX]\]|[-+]\s|[*•·‣⁃–—→■-◿☐-☒✓✔]|\d++[.:\s]|\(?(?:\d++|[a-zA-Z])\))\s*+"
)
COUNT = re.compile(r"(?<=\S)\s++[-+]?\d[\d\s.,eE%+-]*+$")
QUOTED = re.compile(r"""["“„«]([^"“”»]*+)["“”»]|['‘](.*)['’]""")

Row = list[str]
Entry = tuple[str, str]
"""A word as it was written, and its clue. With no word, the second text was left out."""

ALL, HEADED = "all", "headed"  # Nothing is left out; the first row is.
SPACES, PHRASES = "spaces", "phrases"  # A space parts two words; it does not.
LABELS, CLUES = "labels", "clues"  # The words are after each colon; they are before it.
WAYS = SPACES, PHRASES, LABELS, CLUES, HEADED, ALL
"""The ways of reading a list that can be chosen, besides each column by its number."""

MAX_TITLES = 4  # rows above the headings
NO_NUMBER = {"n/a", "#n/a", "na", "nan", "null", "none", "-", "?"}
TOTAL = re.compile(r"(?i:grand total|totals?|sum):?, , .*\d.*")
RUN = re.compile(r"(?i:(?:(?!the\b)\S{3,}+ ?){4,}+)")  # A phrase has short words, or few.
PLAIN = re.compile(r"([A-Za-z][A-Za-z']*[A-Za-z])(?: \d+|(?: -|:) ([A-Za-z][A-Za-z .']*+))?")
FORMULA = re.compile(r"'(?='*[=+@-])")  # A spreadsheet takes what follows this mark as text.


def most(truths: Iterable[object]) -> bool:
    found = list(map(bool, truths))
    return 2 * sum(found) > len(found)


def names_words(text: str) -> bool:
    """Says whether a title or a label has `words` or `list` in it."""
    return not {*WORD_NAMES, "list"}.isdisjoint(fold(text[:100]).split())


def _is_list(text: str) -> bool:
    """Says whether what follows a colon is several short entries, and so is no clue."""
    parts = [part.strip() for part in SEPARATOR.split(text.strip())]
    if any(PROSE.match(part) or part.count(" ") > 2 for part in parts):
        return False
    return len(parts) > 2 or (len(parts) == 2 and not all(" " in part for part in parts))


def _in_line(line: str, labels: bool) -> Iterator[Entry]:
    """Yields what a line holds. With `labels`, what stands before a colon is no word."""
    if remark := REMARK.search(line):
        yield "", line[remark.start() :]
        line = line[: remark.start()].rstrip()
    if not NUMBER.fullmatch(line) and (bullet := BULLET.match(line)):
        line = line[bullet.end() :]
    label, colon, rest = line.partition(":")
    if colon and "," not in label and (labels or not rest or (" " in label and names_words(label))):
        yield "", label
        line = rest
    # A clue runs to the end of the line, commas and all, or to the next word that has one.
    mark = CLUE_MARK.search(line)
    has_clue = mark and not re.search(DELIMITER, line[: mark.start()])
    for cell in map(str.strip, (NEXT_CLUE if has_clue else SEPARATOR).split(line)):
        if cell.isalpha():
            yield cell, ""
        elif cell and not NUMBER.fullmatch(cell):
            yield _in_cell(cell)


def _in_cell(cell: str) -> Entry:
    """Returns the word in a cell, less its bullet, count or quotation marks, and any clue."""
    word, clue = [*CLUE_MARK.split(cell, 1), ""][:2]
    word, clue = word.strip(), clue.strip()
    if bullet := BULLET.match(word):
        word = word[bullet.end() :]
    if not clue and word.endswith(")") and (parts := BRACKETED.fullmatch(word)):
        word, clue = parts[1], parts[2]
    word = COUNT.sub("", word)
    if quoted := QUOTED.fullmatch(word):
        word = quoted[1] or quoted[2] or word
    return word.strip(), "" if NUMBER.fullmatch(clue) else clue


class Columns(NamedTuple):
    top: int  # how many rows are titles and headings
    words: int | None = None  # None if every column has them
    clues: int | None = None
    numbers: frozenset[int] = frozenset()


def read_rows(
    head: list[Row], rest: Iterable[Row], headed: bool, is_table: bool, way: str
) -> Iterator[Entry]:
    """Yields all that the rows hold. `head` has the first of them, which decide how to read all."""
    alone = len(head) == 1 and not (headed or is_table or way)  # It heads nothing.
    columns = Columns(0) if way == ALL or alone else _find_columns(head, headed, is_table, way)
    lines = [_joined(row) for row in head[columns.top :]]
    lists = [_is_list(line.partition(":")[2]) for line in lines if ":" in line[:-1]]
    listed = any(lists) and 2 * sum(lists) >= len(lists)
    labels = way == LABELS or (listed and way != CLUES)
    found = _in_rows(head, rest, columns, labels, way == ALL)
    if way == SPACES or (not way and columns.words is None and _are_spaced(head, columns, labels)):
        return (each for entry in found for each in _apart(*entry))
    return found


def _in_rows(
    head: list[Row], rest: Iterable[Row], columns: Columns, labels: bool, every_cell: bool
) -> Iterator[Entry]:
    top, words, clues, numbers = columns
    titles = head[:top]
    yield from (("", _joined(row)) for row in titles)
    is_plain = not (titles or labels or every_cell) and words is clues is None
    for row in chain(head[top:], rest):
        # Most lines are one word, with perhaps a count or a clue, and need no other rule.
        if is_plain and len(row) == 1 and (plain := PLAIN.fullmatch(row[0])):
            yield plain[1], plain[2] or ""
            continue
        if row in titles or row[0].startswith("#") or ("" in row and TOTAL.match(", ".join(row))):
            yield "", _joined(row)  # Joined files repeat their headings.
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
            yield line, clue if line else _joined(row)
            continue
        line = CLUE_MARK.sub(",", line) if every_cell else line
        found = list(_in_line(line, labels))
        if clue:
            yield from [(word, clue) for word, _ in found if word] or [("", clue)]
        yield from (each for each in found if each[1] or not clue)


def _joined(row: Row) -> str:
    return ", ".join(filter(None, row))


def _find_columns(head: list[Row], headed: bool, is_table: bool, way: str) -> Columns:
    lone = [sum(map(bool, row)) == 1 or row[0].startswith(("#", "sep=")) for row in head]
    titles = 0 if headed else next((n for n, alone in enumerate(lone) if not alone), 0)
    titles = titles if titles <= MAX_TITLES else 0
    titles = next((n for n, row in enumerate(head[: MAX_TITLES + 1]) if _heads_both(row)), titles)
    if titles and head[titles - 1][0] == "#":  # Alone in its cell, this heads the rows' numbers.
        titles -= 1
    first, body = [fold(cell) for cell in head[titles]], head[titles + 1 :]
    under = [list(filter(None, column)) for column in zip_longest(*body, fillvalue="")]
    numbers = frozenset(n for n, cells in enumerate(under) if _are_numbers(cells))
    texts = [n for n, cells in enumerate(under) if cells and n not in numbers]
    prose = [n for n in texts if len(texts) > 1 and most(map(_is_sentence, under[n]))]
    words, clues = _column_of(first, WORD_HEADINGS), _column_of(first, CLUE_HEADINGS)
    known = (words is not None) + (clues is not None) + sum(map(_is_language, first))
    over_numbers = any(n < len(first) and _is_name(first[n]) for n in numbers)
    # One known heading among plain words may be just another word, unless the file is a table.
    sure = numbers or prose or (is_table and _column_of(first, WORD_NAMES) is not None)
    if headed or way == HEADED or known > 1 or over_numbers or (known and (sure or way.isdigit())):
        top = titles + 1
    else:
        top, words, clues = 0, None, None
    if way.isdigit():
        words = int(way) - 1
        clues = next((n for n in texts if n > words), None)
    elif clues is None:
        clues = next((n for n in reversed(prose) if n != words), None)
    return Columns(top, words, clues, numbers)


def _column_of(headings: Row, names: Iterable[str]) -> int | None:
    """Returns the column that is headed by the first of the names, or by its plural."""
    found = (each for name in names for each in (name, f"{name}s") if each in headings)
    return next(map(headings.index, found), None)


def _heads_both(row: Row) -> bool:
    headings = list(map(fold, row))
    return None not in (_column_of(headings, WORD_NAMES), _column_of(headings, CLUE_HEADINGS))


def _is_language(heading: str) -> bool:
    return 2 < len(heading) < 20 and (heading == "italian" or named(heading) is not None)


def _is_name(heading: str) -> bool:
    return heading not in NO_NUMBER and (heading[:1].isalpha() or heading == "#")


def _is_sentence(cell: str) -> bool:
    return _in_cell(cell)[0].count(" ") > 1 or PROSE.match(cell) is not None


def _are_numbers(cells: list[str]) -> bool:
    """One word among them is enough to make it a column of words."""
    given = [cell for cell in cells if cell.lower() not in NO_NUMBER]
    return most(map(NUMBER.fullmatch, given)) and not any(map(str.isalpha, given))


def _are_spaced(head: list[Row], columns: Columns, labels: bool) -> bool:
    """Says whether only spaces part the words, on one line, or mostly on lines of no phrase."""
    if any(len(row) > 1 or re.search(DELIMITER, row[0]) for row in head):
        return False
    found = [entry for entry in _in_rows(head, (), columns, labels, False) if entry[0]]
    return len(head) == 1 or len(found) == 1 or most(RUN.fullmatch(word) for word, _ in found)


def _apart(word: str, clue: str) -> list[Entry]:
    return [(word, clue)] if clue else [_in_cell(each) for each in word.split()]
