"""Word lists, as people save them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice, takewhile, zip_longest
from operator import eq
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.words.letters import fold
from misfortune.words.lexicon import MAX_LENGTH

MAX_WORDS = 1_000_000
EXAMPLES = 3
SAMPLE, COLUMNS = 200, 20  # enough lines and columns to tell what kind of table a file is

# A comment, or a definition after a colon, a dash or a bracket. "Pets: cat, dog" is neither.
REMARK = re.compile(r"(?<!\S)#|:(?! *+\w++(?:, *+\w++)++\s*$)|(?<=\w) (?:[-–—=] |\()")
FIELD = re.compile(r'"([^"]*)"\]?|([^\s,;][^,;\t]*)')
NUMBER = re.compile(r"[-+]?\d[\d\s.,eE%+-]*")
# A word, with a bullet or a rank before it, a count after it, or quotation marks around it.
DRESSED = re.compile(
    r"""(?:[-*•]\s+|\d+[.)]\s*|\d+\s+)?([^\W\d_]+)(?:\s+[-+]?\d.*)?|\[?["']([^\W\d_]+)["']\]?"""
)


class LongWord(MisfortuneError):
    """A word is over the limit, and the reader was asked not to skip it."""

    line: int
    text: str
    letters: int
    limit: int


class NoWords(MisfortuneError):
    longest: int


class OnlyNonWords(NoWords):
    example: str


class TooManyWords(MisfortuneError):
    words: int
    limit: int


class SlowList(OutOfTime):
    """The time ran out while the words were being read."""


class Encoding(NamedTuple):
    """The file was not in Unicode, and was read as this."""

    name: str


class Headings(NamedTuple):
    """This line was left out as column headings."""

    line: int
    with_all_above: bool


class OneColumn(NamedTuple):
    """From this line on, only this column was taken for words."""

    line: int
    column: int


Note = Encoding | Headings | OneColumn


@dataclass(frozen=True)
class WordList:
    words: list[str]  # sorted, distinct and folded
    skipped: int = 0  # entries that cannot be words
    skipped_examples: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()  # what was assumed of the file
    # These two are by word. A word is the letters that are played: `sealion` is spelt `sea lion`.
    spellings: dict[str, str] = field(default_factory=dict)  # only where the two differ
    clues: dict[str, str] = field(default_factory=dict)


def read_words(
    text: str,
    longest: int = MAX_LENGTH,
    *,
    skip_long: bool = True,
    name: str = "",
    encoding: str = "",
    budget: Budget | None = None,
) -> WordList:
    """Returns the words of a file that has this name, and was decoded from this encoding."""
    text = text.replace("\ufeff", "").rstrip()  # files joined end to end keep their marks
    skipped: list[str] = []
    notes: list[Note] = [Encoding(encoding)] if encoding else []
    words = _clean_words(text, longest)
    if not words:
        distinct: dict[str, None] = {}  # in order, since most lists are nearly sorted already
        for number, entry in _entries(text.splitlines(), notes):
            if budget and budget.left <= 0:
                raise SlowList
            word = _undress(fold(entry))
            if word and len(word) <= longest:
                distinct[word] = None
            elif word and not skip_long:
                raise LongWord(number, excerpt(word), len(word), longest)
            else:
                skipped.append(entry)
        words = list(distinct)

    words.sort()
    if any(map(eq, words, islice(words, 1, None))):
        words = [word for word, _ in groupby(words)]
    examples = tuple(map(excerpt, skipped[:EXAMPLES]))
    if not words:
        raise OnlyNonWords(longest, examples[0]) if examples else NoWords(longest)
    if len(words) > MAX_WORDS:
        raise TooManyWords(len(words), MAX_WORDS)
    return WordList(words, len(skipped), examples, tuple(notes))


def excerpt(text: str) -> str:
    """Enough of a user's text to find it by, with nothing that a terminal would obey."""
    shown = "".join(character if character.isprintable() else " " for character in text[:30])
    return shown + "…" * (len(text) > 30)


def _clean_words(text: str, longest: int) -> list[str]:
    """The quick way, for a file with nothing but a word on each line. Empty for any other."""
    lines = fold(text).splitlines()
    if "".join(lines).isalpha() and max(map(len, lines)) <= longest:
        return lines if all(lines) else list(filter(None, lines))
    return []


def _entries(lines: list[str], notes: list[Note]) -> Iterator[tuple[int, str]]:
    """Each entry that is meant as a word, with its line's number."""
    rows = _rows(lines)
    head = list(islice(rows, SAMPLE))
    if len(head) == 1:
        number, fields = head[0]
        fields[:] = [part for cell in fields for part in cell.split()]

    if headings := _headings([fields for _, fields in head]):
        notes.append(Headings(head[headings - 1][0], headings > 1))
        del head[:headings]
    column = _word_column([fields for _, fields in head])
    if column is not None and any(any(map(_undress, row[column + 1 :])) for _, row in head):
        notes.append(OneColumn(head[0][0], column + 1))

    for part in head, rows:
        for number, fields in part:
            if len(fields) == 1:
                yield number, fields[0]
            elif column is not None and column < len(fields):
                yield number, fields[column]
            else:
                yield from ((number, cell) for cell in fields if not NUMBER.fullmatch(cell))


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if line.isalpha():
            yield number, [line]
            continue
        remark = REMARK.search(line)
        found = FIELD.finditer(line[: remark.start()] if remark else line)
        if fields := [cell for match in found if (cell := (match[1] or match[2] or "").strip())]:
            yield number, fields


def _undress(entry: str) -> str:
    """The entry's word: empty if it has none."""
    if entry.isalpha():
        return entry
    match = DRESSED.fullmatch(entry)
    word = (match[1] or match[2]) if match else ""
    return word if word.isalpha() else ""


def _figures(rows: list[list[str]]) -> list[bool]:
    """For each column of a table, whether it is mostly numbers."""
    table = [row[:COLUMNS] for row in rows if len(row) > 1]
    return [
        sum(bool(NUMBER.fullmatch(cell)) for cell in column) >= max(len(column) / 2, 2)
        for column in zip_longest(*table, fillvalue="")
    ]


def _word_column(rows: list[list[str]]) -> int | None:
    """Where a row is one word with its figures or its definition, the column of that word."""
    figures = _figures(rows)
    if any(figures) and not all(figures):
        return figures.index(False)
    defined = [row[1].count(" ") > 1 for row in rows if len(row) > 1]
    return 0 if sum(defined) > len(defined) / 2 else None


def _headings(rows: list[list[str]]) -> int:
    """How many rows at the top of a table are of another kind than the rest."""
    if len(rows) < 2:
        return 0
    if any(_figures(rows)):
        top = takewhile(lambda row: not any(map(NUMBER.fullmatch, row)), rows)
        return max((count for count, row in enumerate(top, 1) if len(row) > 1), default=0)
    first, *body = rows
    titled = all(cell[0].isupper() for cell in first)
    over_lower_case = titled and all(len(row) > 1 and row[0].islower() for row in body)
    over_definitions = fold(first[0]) == "word" and first[-1].isalpha() and _word_column(body) == 0
    return int(len(first) > 1 and (over_lower_case or over_definitions))
