"""Files of lines. A line has words, a word and its clue, or a label and the words under it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import median_low

from misfortune.words.entries import SAMPLE, WORD_HEADINGS, Aside, Assumed, Entry, Item, blocks
from misfortune.words.letters import fold, letters_of

WIDEST = 10_000  # characters of a line that are looked at, or split, at a time
LONGEST_PHRASE = 3  # words, in most lines of a list of phrases

DELIMITER = r"[;|\t]|,(?!\d)|(?<!\d),"  # The comma of 1,200 is none.
CLUE_MARK = re.compile(r":(?!//)|=|(?<=\S)(?: *(?:—|[-–] )| +(?=\([^()]*+\)(?![,;])))")
EN_DASH = re.compile("–")  # With no space after it, it may stand for a hyphen.
BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
PROSE = re.compile(r"(?:[Aa]n?|[Ii]t|[Tt]o|the|or) ")  # how the parts of a clue tend to open
CONJUNCTION = re.compile(r"(and|or|&) (.+)", re.IGNORECASE)
SEPARATOR = re.compile(rf"{DELIMITER}|  ")
SPACE = re.compile(r"\s")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+")
COMMENT = re.compile(r"(?<!\S)#|^//")
SECTION = re.compile(r"\[[^\[\]\"',]+\]")
NUMBER = re.compile(r"[-+]?\d[\d\s.,eE%+-]*+")
# Python 3.11.2, which Debian has, gets a group wrong that is repeated with ++.
COUNTED = re.compile(r"\d++\s++(\D++)|(\D+?)(?>(?:\s++[-+]?\d[\d.,eE%+-]*+)+)(?:\s(.*))?")
FLAGS = re.compile(r"[/\t].*")
BULLET = re.compile(
    r"(?:(?:- )?\[[ xX]\]|[-+]\s|[*•·‣⁃–—→■-◿☐-☒✓✔]|\d++\.|\(?(?:\d++|[a-zA-Z])\))\s*+"
)
# These are bullets only where most lines have one, since `-ing` and `E. coli` have none.
DOUBTFUL_BULLET = re.compile(r"^ *+(?:-|[a-zA-Z]\. )(?=[^\W\d])", re.MULTILINE)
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


def unbulleted(text: str) -> str:
    """Returns the text without its doubtful bullets, if most lines but its labels have one."""
    bulleted = most(DOUBTFUL_BULLET.match(line) for line in sample(text) if line[-1] != ":")
    return DOUBTFUL_BULLET.sub("", text) if bulleted else text


def entry(cell: str) -> Entry:
    """Returns the entry in a cell. What follows it in brackets is its clue."""
    if cell.endswith(")") and (parts := BRACKETED.fullmatch(undressed(cell))):
        return Entry(undressed(parts[1].rstrip()), parts[2])
    return Entry(undressed(cell))


def most(truths: Iterable[object]) -> bool:
    found = list(map(bool, truths))
    return 2 * sum(found) > len(found)


def items(text: str) -> Iterator[Item]:
    head, lines = sample(text), of(text)
    if head and head[0].isdigit() and any("/" in line for line in head):
        yield from _hunspell(lines)
        return
    if _has_clues_below(text):
        yield from _paragraphs(text, _Style(head))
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


def _has_clues_below(text: str) -> bool:
    """Says whether blank lines part the text into pairs of lines: a word, and then a sentence."""
    pairs = [list(of(part)) for part in BLANK_LINE.split(text[:WIDEST].strip())]
    if len(text) > WIDEST:
        pairs.pop()  # It may have been cut short.
    if len(pairs) < 2 or any(len(pair) != 2 for pair in pairs):
        return False
    return most(
        letters_of(undressed(word)).isalpha()
        and undressed(word).count(" ") < min(clue.count(" "), LONGEST_PHRASE - 1)
        and (PROSE.match(clue) or (clue.count(" ") > 1 and not _is_list(clue)))
        for word, clue in pairs
    )


def _paragraphs(text: str, style: "_Style") -> Iterator[Item]:
    """Yields each pair of lines as a word and its clue. Other paragraphs are read line by line."""
    start = 0
    while start < len(text):
        blank = BLANK_LINE.search(text, start)
        end = blank.end() if blank else len(text)
        paragraph = text[start:end].strip()
        if paragraph.count("\n") == 1:
            word, clue = of(paragraph)
            yield Entry(undressed(word), clue)
        else:
            for line in of(paragraph):
                yield from style.items(line)
        start = end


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
        listed = most(_is_label(before, after) for before, _, after in colons)
        self._labelled = listed and not all(_is_two_phrases(after) for _, _, after in colons)
        self._counted = most(map(_counted, head))
        # A number on one line among many is part of a name, such as `Apollo 13`.
        counts = sum(bool(_counted(line)) for line in head if _is_pair(line))
        self._partly_counted = counts > 1 or 4 * counts >= len(head)
        self._dashed = most(map(EN_DASH.search, head))
        self._several_lines = len(head) > 1
        words = [len(undressed(line).split()) for line in head]
        marked = self._counted or any(re.search(DELIMITER, s) or self._mark(s) for s in head)
        self._spaced = not marked and (len(head) == 1 or _too_long_for_phrases(head, words))

    def _mark(self, line: str) -> re.Match[str] | None:
        """Finds what stands between a word and its clue."""
        mark = CLUE_MARK.search(line, 1, WIDEST)
        return mark or (EN_DASH.search(line, 1, WIDEST) if self._dashed else None)

    def items(self, line: str) -> Iterator[Item]:
        if ("#" in line or "//" in line) and (comment := COMMENT.search(line)):
            yield Aside(line[comment.start() :])
            line = line[: comment.start()].rstrip()
        if SECTION.fullmatch(line):
            yield Aside(line)
            return
        mark = self._mark(line)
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
        may_count = self._counted or (self._partly_counted and _is_pair(line))
        if may_count and (counted := _counted(line)):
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
            if len(cells) > 2 and (last := CONJUNCTION.fullmatch(cells[-1])):
                yield Aside(last[1])
                cells[-1] = last[2]
            entries = list(map(entry, cells))
            if any(_is_phrase(each.text) for each in entries):
                yield Assumed.PHRASES
            yield from entries


def _is_phrase(text: str) -> bool:
    return (" " in text or "–" in text) and letters_of(text).replace("–", "").isalpha()


def _is_pair(line: str) -> bool:
    return len(line.split(None, 2)) == 2


def _counted(line: str) -> re.Match[str] | None:
    """Finds the word in `12 cat`, in `cat 413` or in `cat 413 noun`."""
    return COUNTED.fullmatch(line) if len(line) < 100 else None


def _is_label(before: str, after: str) -> bool:
    """Says whether what follows a colon looks more like a list than like a clue."""
    names_it = not WORD_HEADINGS.isdisjoint(fold(before).split())
    return _is_list(after, 2 if before[:1].isupper() or names_it else 3)


def _is_list(text: str, fewest: int = 2) -> bool:
    """Says whether the text is several short entries, none of which opens like a clue."""
    cells = [cell.strip() for cell in re.split(DELIMITER, text)]
    if len(cells) < fewest or any(map(PROSE.match, cells)):
        return False
    return all(len(cell.split()) <= LONGEST_PHRASE for cell in cells)


def _is_two_phrases(text: str) -> bool:
    """Two phrases are likelier to be a clue than a list, in any language."""
    cells = re.split(DELIMITER, text)
    return len(cells) == 2 and all(" " in cell.strip() for cell in cells)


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
