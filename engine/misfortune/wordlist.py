"""Word lists, as people save them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from operator import eq

from misfortune.errors import MisfortuneError
from misfortune.letters import fold
from misfortune.lexicon import MAX_LENGTH

MAX_WORDS = 1_000_000
EXAMPLES = 3
SAMPLE = 200  # lines enough to tell what kind of table a file is

# A comment, or a definition after a colon, a dash or a bracket. "Pets: cat, dog" is neither.
REMARK = re.compile(r"#|:(?! *\w+(?:, *\w+)+\s*$)|(?<=\w) (?:[-–—=] |\()")
FIELD = re.compile(r'"[^"]*"|[^\s,;][^,;\t]*')
NUMBER = re.compile(r"[-+]?\d[\d.,e+-]*%?")
# A word, with a bullet or a rank before it, a count after it, or quotation marks around it.
DRESSED = re.compile(
    r"""(?:[-*•]\s+|\d+[.)]\s*|\d+\s+)?([^\W\d_]+)(?:\s+[-+]?\d.*)?|\[?["']([^\W\d_]+)["']\]?"""
)


class LongWord(MisfortuneError):
    """A word is over the limit, and the reader was asked not to skip it."""


@dataclass(frozen=True)
class WordList:
    words: list[str]  # sorted, distinct and folded
    skipped: int = 0  # entries that cannot be words
    skipped_examples: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # sentences on what was assumed of a table


def read_words(text: str, longest: int = MAX_LENGTH, *, skip_long: bool = True) -> WordList:
    text = text.replace("\ufeff", "").rstrip()  # files joined end to end keep their marks
    lines = fold(text).splitlines()
    skipped: list[str] = []
    notes: list[str] = []
    if "".join(lines).isalpha() and max(map(len, lines)) <= longest:
        words = lines if all(lines) else list(filter(None, lines))
    else:
        words = []
        for number, entry in _entries(text.splitlines(), notes):
            word = _undress(fold(entry))
            if word and len(word) <= longest:
                words.append(word)
            elif word and not skip_long:
                raise LongWord(
                    f'Line {number:,} has "{excerpt(word)}", of {len(word):,} letters, '
                    f"and the limit is {longest}."
                )
            else:
                skipped.append(entry)

    words.sort()
    if any(map(eq, words, islice(words, 1, None))):
        words = [word for word, _ in groupby(words)]
    examples = tuple(map(excerpt, skipped[:EXAMPLES]))
    if not words:
        such_as = f', only entries such as "{examples[0]}"' if examples else ""
        raise MisfortuneError(
            f"That list has no words{such_as}. Put one on each line, of up to {longest} letters."
        )
    if len(words) > MAX_WORDS:
        raise MisfortuneError(
            f"That list has {len(words):,} words, and the limit is {MAX_WORDS:,}."
        )
    return WordList(words, len(skipped), examples, tuple(notes))


def excerpt(text: str) -> str:
    """Enough of a user's text to find it by, with nothing that a terminal would obey."""
    shown = "".join(character if character.isprintable() else " " for character in text[:30])
    return shown + "…" * (len(text) > 30)


def _entries(lines: list[str], notes: list[str]) -> Iterator[tuple[int, str]]:
    """Each entry that is meant as a word, with its line's number."""
    rows = _rows(lines)
    head = list(islice(rows, SAMPLE))
    if len(head) == 1:
        number, fields = head[0]
        head = [(number, " ".join(fields).split())]

    body = [fields for _, fields in head[1:]]
    column = _word_column(body)
    if body and _is_heading(head[0][1], body):
        notes.append(f"Line {head.pop(0)[0]} was taken for column headings, and left out.")
    if column is not None and any(map(_undress, body[0][column + 1 :])):
        notes.append(f"From line {head[0][0]} on, only column {column + 1} was taken for words.")

    for part in head, rows:
        for number, fields in part:
            if len(fields) == 1:
                yield number, fields[0]
            elif column is not None and column < len(fields):
                yield number, fields[column]
            else:
                yield from ((number, field) for field in fields if not NUMBER.fullmatch(field))


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if line.isalpha():
            yield number, [line]
            continue
        remark = REMARK.search(line)
        fields = FIELD.findall(line[: remark.start()] if remark else line)
        if fields := [bare for field in fields if (bare := field.strip().strip('"').strip())]:
            yield number, fields


def _undress(entry: str) -> str:
    """The entry's word: empty if it has none."""
    if entry.isalpha():
        return entry
    match = DRESSED.fullmatch(entry)
    word = (match[1] or match[2]) if match else ""
    return word if word.isalpha() else ""


def _word_column(rows: list[list[str]]) -> int | None:
    """Where a row is one word with its figures or its definition, the column of that word."""
    rows = [row for row in rows if len(row) > 1]
    numbers = [all(map(NUMBER.fullmatch, column)) for column in zip(*rows, strict=False)]
    if any(numbers) and not all(numbers):
        return numbers.index(False)
    definitions = sum(row[1].count(" ") > 1 for row in rows)
    return 0 if definitions > len(rows) / 2 else None


def _is_heading(first: list[str], body: list[list[str]]) -> bool:
    """Whether a table's first row is of another kind than the rest."""
    if len(first) < 2:
        return False
    over_numbers = any(
        not NUMBER.fullmatch(top) and all(map(NUMBER.fullmatch, column))
        for top, *column in zip(first, *body, strict=False)
    )
    over_lower_case = all(field[0].isupper() for field in first) and all(
        len(row) > 1 and row[0].islower() for row in body
    )
    return over_numbers or over_lower_case or (fold(first[0]) == "word" and _word_column(body) == 0)
