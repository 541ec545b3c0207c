"""Files of lines. A line has words, a word and its clue, or a label and the words under it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import median_low

from misfortune.words.entries import SAMPLE, WORD_HEADINGS, Aside, Assumed, Entry, Item, blocks
from misfortune.words.letters import fold

WIDEST = 10_000  # characters of a line that are looked at, or split, at a time
LONGEST_PHRASE = 3  # words, in most lines of a list of phrases

DELIMITER = r"[;|\t]|,(?!\d)|(?<!\d),"  # The comma of 1,200 is none.
CLUE_MARK = re.compile(r":(?!//)|=|(?<=\S) +(?:[-–—] |(?=\([^()]*+\)(?![,;])))")
SEPARATOR = re.compile(rf"{DELIMITER}|  ")
SPACE = re.compile(r"\s")
COMMENT = re.compile(r"(?<!\S)#|^//")
SECTION = re.compile(r"\[[^\[\]\"',]+\]")
NUMBER = re.compile(r"[-+]?\d[\d\s.,eE%+-]*+")
# Python 3.11.2, which Debian has, gets a group wrong that is repeated with ++.
COUNTED = re.compile(r"\d++\s++(\D++)|(\D+?)(?>(?:\s++[-+]?\d[\d.,eE%+-]*+)+)(?:\s(.*))?")
FLAGS = re.compile(r"[/\t].*")
BULLET = re.compile(r"(?:[-*•·]\s|\d++[.)])\s*+")
QUOTED = re.compile(r"""\[?\s*+(?:["“„«]([^"“”»]*+)["“”»]|['‘](.*)['’])\s*+\]?""")


def of(text: str) -> Iterator[str]:
    """Yields the lines that are not blank."""
    for block in blocks(text):
        yield from filter(None, map(str.strip, block.split("\n")))


def sample(text: str) -> list[str]:
    """Returns the first lines that are more than a comment, with any comment cut off."""
    lines = (COMMENT.split(line[:WIDEST], 1)[0].strip() for line in islice(of(text), 5 * SAMPLE))
    return list(islice(filter(None, lines), SAMPLE))


def undressed(text: str) -> str:
    """Returns an entry without its bullet, its rank or its quotation marks."""
    if text.isalpha():
        return text
    if bullet := BULLET.match(text):
        text = text[bullet.end() :] or text
    quoted = QUOTED.fullmatch(text)
    return (quoted[1] or quoted[2] or text).strip() if quoted else text


def most(truths: Iterable[object]) -> bool:
    found = list(map(bool, truths))
    return 2 * sum(found) > len(found)


def items(text: str) -> Iterator[Item]:
    head, lines = sample(text), of(text)
    if head and head[0].isdigit() and any("/" in line for line in head):
        yield from _hunspell(lines)
        return
    if _has_title(text, head):
        yield Aside(next(lines))
        del head[0]
    style = _Style(head)
    for line in lines:
        if line.isalpha():
            yield Entry(line)
        else:
            yield from style.items(line)


def _hunspell(lines: Iterator[str]) -> Iterator[Item]:
    """Yields a spelling dictionary's words. It opens with their number, and they carry flags."""
    yield Aside(next(lines))
    for line in lines:
        if flags := FLAGS.search(line, 1):
            yield from (Entry(line[: flags.start()]), Aside(flags[0]))
        else:
            yield Entry(line)


def _has_title(text: str, head: list[str]) -> bool:
    """Says whether the first line is several words that are set apart, or that name the list."""
    if len(head) < 2 or " " not in head[0] or not text.lstrip().startswith(f"{head[0]}\n"):
        return False
    like_the_rest = CLUE_MARK.search(head[0]) and any(map(CLUE_MARK.search, head[1:]))
    if like_the_rest or SEPARATOR.search(head[0]) or most(map(_counted, head[:2])):
        return False
    set_apart = re.match(r"\s*+.++\n\s*\n.++\n.", text)
    names_it = {*WORD_HEADINGS, "list"} & set(fold(head[0]).split())
    return bool(set_apart or (names_it and not most(" " in line for line in head[1:])))


class _Style:
    """What colons, numbers and spaces mean, which is the same all through a file."""

    def __init__(self, head: list[str]) -> None:
        colons = [line.partition(":") for line in head if ":" in line[:-1]]
        self._labelled = most(_is_label(before, after) for before, _, after in colons)
        self._counted = most(map(_counted, head))
        self._several_lines = len(head) > 1
        words = [len(undressed(line).split()) for line in head]
        marked = self._counted or any(re.search(DELIMITER, s) or CLUE_MARK.search(s) for s in head)
        self._spaced = not marked and (len(head) == 1 or _too_long_for_phrases(head, words))
        self._phrases = not marked and not self._spaced and most(count > 1 for count in words)

    def items(self, line: str) -> Iterator[Item]:
        if ("#" in line or "//" in line) and (comment := COMMENT.search(line)):
            yield Aside(line[comment.start() :])
            line = line[: comment.start()].rstrip()
        if SECTION.fullmatch(line):
            yield Aside(line)
            return
        mark = CLUE_MARK.search(line, 1, WIDEST)
        if mark and not re.search(DELIMITER, before := line[: mark.start()].rstrip()):
            line = line[mark.end() :].strip()
            if NUMBER.fullmatch(before):
                yield Assumed.FIGURES
            elif NUMBER.fullmatch(line):
                yield from (Assumed.FIGURES, Entry(undressed(before)))
                return
            elif mark[0] == ":" and (self._labelled or not line):
                yield Aside(before)
                if line:
                    yield Assumed.LABELS
            else:
                yield Entry(undressed(before), line)
                return
        yield from self._words(line)

    def _words(self, line: str) -> Iterator[Item]:
        if self._counted and (counted := _counted(line)):
            yield Assumed.FIGURES
            if counted[3]:
                yield Aside(counted[3])
            line = counted[1] or counted[2]
        if line in ("[", "]", "];"):  # of a list in a program
            return
        for cells in _cells(undressed(line) if self._spaced else line, self._spaced):
            if len(cells) > 1 and self._spaced:
                yield Assumed.SPACES
            elif len(cells) > 1 and self._several_lines and not self._labelled:
                yield Assumed.SEPARATED
            elif self._phrases:
                yield Assumed.PHRASES
            yield from map(Entry, map(undressed, cells))


def _counted(line: str) -> re.Match[str] | None:
    """Finds the word in `12 cat`, in `cat 413` or in `cat 413 noun`."""
    return COUNTED.fullmatch(line) if len(line) < 100 else None


def _is_label(before: str, after: str) -> bool:
    """Says whether what follows a colon looks more like a list than like a clue."""
    cells = re.split(DELIMITER, after)
    short = all(len(cell.split()) <= LONGEST_PHRASE for cell in cells)
    names_it = not WORD_HEADINGS.isdisjoint(fold(before).split())
    return short and len(cells) > (1 if before[:1].isupper() or names_it else 2)


def _too_long_for_phrases(head: list[str], words: list[int]) -> bool:
    """Wider gaps, where a file has them, separate its phrases. Titles and sayings stay whole."""
    if not words or median_low(words) <= LONGEST_PHRASE or most("  " in line for line in head):
        return False
    return not most(line[0].isupper() and any(map(str.islower, line.split())) for line in head)


def _cells(line: str, spaced: bool) -> Iterator[list[str]]:
    """Yields a line's distinct cells, a stretch at a time, since it may be the whole file."""
    marks, start = [";", "|", "\t", " " if spaced else "  "], 0
    while start < len(line):
        cut = (SPACE if spaced else SEPARATOR).search(line, start + WIDEST)
        end = cut.end() if cut else len(line)
        stretch = line[start:end]
        for mark in marks:  # This is several times quicker than splitting by the pattern.
            stretch = stretch.replace(mark, ",")
        yield list(filter(None, map(str.strip, dict.fromkeys(stretch.split(",")))))
        start = end
