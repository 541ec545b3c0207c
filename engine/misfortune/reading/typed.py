"""Finds a board in a line of chat, and a list of words, among whatever else was said."""

import re
from collections import Counter
from collections.abc import Container
from itertools import pairwise, takewhile
from typing import NamedTuple

from misfortune.reading.entries import WORD_NAMES, most
from misfortune.reading.grid import MIN_BOARD, MIN_RUN, Line, board_in, evened

MIN_SIDE = 4  # Among other words, "can you see" would be a board of three.
WORD = re.compile(r"[^\s,;:?!…]+")
ROWS = re.compile(r"[^\n]+"), re.compile(r"[^\s,;:?!…/]+")
LABEL = re.compile(rf"\b(?:{'|'.join(WORD_NAMES)}|(?:word ?)?list)\s?:", re.IGNORECASE)
LIST = re.compile(r"[^\W\d][\w'’.-]+(?: *[,;\n][\s,;]*[^\W\d][\w'’.-]+)+")
# A slash beside a lone letter is more likely to be in a tile such as A/E than between rows.
BETWEEN = "\n", " / ", r"(?<!\b\w)/(?!\w\b)", r"[\s,;]+", "/"


class Typed(NamedTuple):
    board: str  # a row on each line; one with a fault is kept, so that the reader can name it
    words: str
    rest: list[str]  # every other word


class Span(NamedTuple):
    start: int
    end: int
    text: str


def read_typed(text: str, known: Container[str]) -> Typed:
    """Sorts out a message. The known words are options and politeness, which are no rows."""
    before = LABEL.split(text)[0]
    board = _square(before, known) or _alone(before, known) or _square(text, known)
    start, end, rows = board or Span(0, 0, "")
    above, below = read_list(text[:start], known), read_list(text[end:], known)
    if below.words:
        return Typed(rows, below.words, WORD.findall(text[:start]) + below.rest)
    return Typed(rows, above.words, above.rest + below.rest)


def read_list(text: str, known: Container[str]) -> Typed:
    """A list follows "words:", or is single words with only commas or line breaks between them."""
    start, end, body = _trimmed(text, known)
    if label := LABEL.search(text):
        # An option at its end is one of its words only if a comma or a line break comes before it.
        while entry := re.compile(rf" *[,;\n]\s*{WORD.pattern}").match(text, end):
            end = entry.end()
        words = text[label.end() : end].strip()
        return Typed(
            "", words, WORD.findall(f"{text[: label.start()]} {text[max(end, label.end()) :]}")
        )
    if LIST.fullmatch(body):
        return Typed("", body, WORD.findall(f"{text[:start]} {text[end:]}"))
    return Typed("", "", WORD.findall(text))


def _square(text: str, known: Container[str]) -> Span | None:
    """Finds equal rows, with the same mark between each two, that make at least a square."""
    for pattern in ROWS:
        spans = [Span(*m.span(), m[0].strip()) for m in pattern.finditer(text) if m[0].strip()]
        lines = _rows([span.text for span in spans])
        marks = [text[a.end : b.start].strip(" ") for a, b in pairwise(spans)]
        for first, line in enumerate(lines):
            side, last = len(line.cells), first
            while last < len(marks) and (lines[last + 1].shape, marks[last]) == (
                line.shape,
                marks[first],
            ):
                last += 1
            while last - first >= side and _is_known(spans[first].text, known):
                first += 1
            while last - first >= side and (
                _is_known(spans[last].text, known)
                or marks[last : last + 1] == [","] != [marks[first]]
            ):
                last -= 1
            start, end = spans[first].start, spans[last].end
            halves_a_tile = text.endswith("/", 0, start) or text.startswith("/", end)
            if line.shape and MIN_SIDE <= side <= last - first + 1 and not halves_a_tile:
                return Span(start, end, "\n".join(row.text for row in lines[first : last + 1]))
    return None


def _alone(text: str, known: Container[str]) -> Span | None:
    """Finds rows that stand alone, nearly all of one width, or a board's letters in one run."""
    ended = re.match(r"\s*(?:.*\S.*\n){3,}(?=\s*\n)", text)  # A blank line ends three rows or more.
    top = ended[0] if ended else text
    for start, end, body in _trimmed(top, known), _trimmed(top, ()):
        rows = board_in(Line.of(1, body)) if "\n" not in body else []
        for between in () if rows else BETWEEN:
            found = _rows([row.strip() for row in re.split(between, body) if row.strip()])
            widths = Counter(len(row.cells) for row in found if len(row.cells) >= MIN_BOARD)
            fewest = 2 if between == "\n" and len(widths) == 1 else MIN_BOARD
            if not rows and max(widths.values(), default=0) >= max(fewest, len(found) - 1):
                rows = found
        if rows and not most(_is_known(row.text, known) for row in rows):
            return Span(start, end, "\n".join(row.text for row in rows))
    start, end, body = _trimmed(top, known)
    if len(Line.of(1, body).cells) >= MIN_RUN and Line.of(1, body).shape:
        return Span(start, end, body)
    runs = [m for m in WORD.finditer(text) if board_in(Line.of(1, m[0]))]
    return Span(*runs[0].span(), runs[0][0]) if runs else None


def _trimmed(text: str, known: Container[str]) -> Span:
    """Returns the text without the known words at its ends."""
    words = list(WORD.finditer(text))
    for _ in "start", "end":
        words = words[len(list(takewhile(lambda word: _is_known(word[0], known), words))) :][::-1]
    start, end = (words[0].start(), words[-1].end()) if words else (0, 0)
    return Span(start, end, text[start:end])


def _rows(texts: list[str]) -> list[Line]:
    """A last full stop may be a hole or a phone's doing, and the width of the row above tells."""
    rows = evened(Line.of(1, text) for text in texts)
    for at, row in enumerate(rows[1:], 1):
        if row.text.endswith(".") and len(row.cells) == len(rows[at - 1].cells) + 1:
            rows[at] = Line.of(1, row.text[:-1])
    return rows


def _is_known(word: str, known: Container[str]) -> bool:
    return word.lower().removesuffix(".") in known
