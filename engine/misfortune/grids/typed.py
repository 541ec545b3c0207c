"""Finds a board in a line of chat, and a list of words, among whatever else was said.

A square is preferred. Failing that, the board is the text without the asides at its ends.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from misfortune.grids.grid import HOLE
from misfortune.grids.lines import Line, board_in, evened
from misfortune.grids.reader import MIN_BOARD
from misfortune.words.entries import WORD_HEADINGS

MIN_SIDE = 4  # "Can you see" would be a board of three.
MARKS = ",:?!… \n"
WORD = re.compile(r"[^\s,;:?!…]+")
LINE = re.compile(r"[^\n]+")
ROWS = LINE, re.compile(r"[^\n/]+"), re.compile(r"[^\s,;:?!…/]+")
GAP = re.compile(r"\n\s*\n")
LABEL = re.compile(rf"\b(?:{'|'.join(sorted(WORD_HEADINGS))}|(?:word ?)?list)\s?:", re.IGNORECASE)
# A slash beside a lone letter is more likely to be in a tile such as A/E than between rows.
BETWEEN = " / ", r"(?<!\b\w)/(?!\w\b)", r"[\s,;]+", "/"


class Vocabulary(NamedTuple):
    """This tells talk from rows."""

    asides: frozenset[str]  # options and politeness
    in_dictionary: Callable[[str], bool]

    def is_aside(self, word: str) -> bool:
        return _plain(word) in self.asides

    def is_talk(self, text: str) -> bool:
        """Says whether the text is all words. Letters that stand apart are not."""
        words = re.findall(r"\w+", text.lower())
        longer = [word for word in words if len(word) > 1]
        known = (word in self.asides or self.in_dictionary(word) for word in longer)
        return len(longer) > len(words) / 2 and all(known)


class Typed(NamedTuple):
    board: str  # a row on each line; one with a fault is kept, so that the reader can name it
    words: str  # one on each line
    rest: list[str]  # every other word


class Span(NamedTuple):
    start: int
    end: int
    text: str


def read_typed(text: str, vocabulary: Vocabulary) -> Typed:
    board = _board(LABEL.split(text)[0], vocabulary) or _board(text, vocabulary)
    start, end, rows = board or Span(0, 0, "")
    before, after = read_list(text[:start], vocabulary), read_list(text[end:], vocabulary)
    if after.words:
        return Typed(rows, after.words, WORD.findall(text[:start]) + after.rest)
    return Typed(rows, before.words, before.rest + after.rest)


def read_list(text: str, vocabulary: Vocabulary) -> Typed:
    """A list follows "words:", or is single words with only commas or line breaks between them."""
    label = LABEL.search(text)
    start = label.end() if label else 0
    _, end, body = _trimmed(text[start:], vocabulary)
    if label:  # Its first entry is a word, even if it looks like an aside.
        body = text[start : start + end]
    else:
        start = text.find(body)
    entries = [each.strip(MARKS + HOLE) for each in re.split(r"[,;\n]", body) if WORD.search(each)]
    if label and len(entries) == 1:
        entries = entries[0].split()
    plain = len(entries) > 1 and all(re.fullmatch(r"[^\W\d][\w-]+", each) for each in entries)
    if not (entries if label else plain):
        return Typed("", "", WORD.findall(text))
    rest = f"{text[: label.start() if label else start]} {text[start + len(body) :]}"
    return Typed("", "\n".join(entries), WORD.findall(rest))


def _board(text: str, vocabulary: Vocabulary) -> Span | None:
    def wordiness(square: Span) -> int:
        rows = square.text.splitlines()
        return sum(vocabulary.is_talk(row) + vocabulary.is_aside(row) for row in rows)

    for pattern in ROWS:
        if squares := list(_squares(text, pattern, vocabulary)):
            return min(squares, key=wordiness) if squares[1:] else squares[0]
    return _other_board(text, vocabulary)


def _squares(text: str, pattern: re.Pattern[str], vocabulary: Vocabulary) -> Iterator[Span]:
    """Yields each square that leaves out no row: what is as wide beside it must be a word."""
    said = [Span(*m.span(), m[0]) for m in WORD.finditer(text) if not vocabulary.is_aside(m[0])]
    for side, run in _runs(text, pattern):
        if not MIN_BOARD <= side <= len(run):
            continue
        # The smallest square is a board only if nothing but asides is beside it.
        needed = said if side < MIN_SIDE else [r for r in run if not vocabulary.is_talk(r.text)]
        for first in range(len(run) - side + 1):
            rows = run[first : first + side]
            start, end = rows[0].start, rows[-1].end
            if text.endswith("/", 0, start) or text.startswith("/", end):
                continue  # It would halve a tile such as A/E, or a board with slashes.
            if not needed or (start <= needed[0].start and needed[-1].end <= end):
                yield Span(start, end, "\n".join(row.text for row in rows))


def _runs(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, list[Span]]]:
    """Yields each run of rows of one width. A blank line ends one that is longer than a square."""
    spans = [Span(*m.span(), m[0].strip()) for m in pattern.finditer(text) if m[0].strip()]
    lines = evened(Line.of(1, span.text) for span in spans)
    for at, (above, line) in enumerate(pairwise(lines), 1):
        # A last full stop may be a hole, or a phone's doing.
        if line.text.endswith(HOLE) and len(line.cells) == len(above.cells) + 1:
            spans[at] = spans[at]._replace(text=line.text[:-1])
            lines[at] = Line.of(1, spans[at].text)
    for shape, pairs in groupby(zip(lines, spans, strict=True), lambda pair: pair[0].shape):
        if shape:
            run = [span for _, span in pairs]
            gaps = [
                at
                for at, (above, below) in enumerate(pairwise(run), 1)
                if len(run) > shape[0] and GAP.search(text, above.end, below.start)
            ]
            yield from ((shape[0], run[a:b]) for a, b in pairwise([0, *gaps, len(run)]))


def _other_board(text: str, vocabulary: Vocabulary) -> Span | None:
    """Finds a board that is not square, has its letters run together, or has a fault."""
    start, end, body = _trimmed(text, vocabulary)
    if len((top := GAP.split(body)[0]).splitlines()) >= MIN_BOARD:
        end, body = start + len(top), top
    is_talk = vocabulary.is_talk
    if rows := _whole(body) or _whole(body.rstrip(HOLE)):
        # Words with only spaces between them are a sentence.
        return Span(start, end, rows) if re.search("[\n/]", body) or not is_talk(body) else None
    for pattern, read in (WORD, _whole), (LINE, _faulty):
        found = [Span(*m.span(), read(m[0])) for m in pattern.finditer(text, start, end)]
        if len(boards := [each for each in found if each.text and not is_talk(each.text)]) == 1:
            return boards[0]
    if "\n" in body:
        return None if is_talk(body) else Span(start, end, body)
    # What looked like an aside may be one of the rows.
    rows = _faulty(text.strip(MARKS))
    return Span(0, len(text), rows) if rows and not is_talk(rows) else None


def _trimmed(text: str, vocabulary: Vocabulary) -> Span:
    """Returns the text without the asides at its ends."""
    words = list(WORD.finditer(text))
    for _ in "start", "end":
        asides = list(takewhile(lambda word: vocabulary.is_aside(word[0]), words))
        words = words[len(asides) :][::-1]
    start, end = (words[0].start(), words[-1].end()) if words else (0, 0)
    return Span(start, end, text[start:end])


def _whole(text: str) -> str:
    if "\n" not in text:
        return "\n".join(row.text for row in board_in(Line.of(1, text)))
    rows = _rows(text, "\n")
    even = all(row.shape and row.shape == rows[0].shape for row in rows)
    return "\n".join(row.text for row in rows) if even else ""


def _faulty(line: str) -> str:
    """Returns the rows of a board on one line, if nearly all are as wide as each other."""
    for between in BETWEEN:
        rows = _rows(line, between)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) >= MIN_BOARD)
        if max(widths.values(), default=0) >= max(MIN_BOARD, len(rows) - 2):
            return "\n".join(row.text for row in rows)
    return ""


def _rows(text: str, between: str) -> list[Line]:
    return evened(Line.of(1, row.strip()) for row in re.split(between, text) if row.strip())


def _plain(word: str) -> str:
    return word.lower().removesuffix(HOLE)
