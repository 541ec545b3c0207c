"""Word lists, as people save them. Each entry becomes a word or a clue, or else is counted."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from operator import eq

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.words.entries import (
    WORD_HEADINGS,
    Aside,
    Assumed,
    Clues,
    Columns,
    Encoding,
    Entry,
    Item,
    LeftOut,
    Note,
    blocks,
)
from misfortune.words.letters import GAP, MAX_LENGTH, fold, letters_of, looks_turkish

MAX_WORDS = 1_000_000
MAX_CLUE = 500  # characters
EXAMPLES = 3
STRIDE = 2000  # entries between two looks at the clock; the first so many show the language
PLAIN_MARKS = str.maketrans("‐‑–", "---", "\u00ad\u200b\u200e\u200f\u2060")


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
    limit: int


class SlowList(OutOfTime):
    """The time ran out while the words were being read."""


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
    # Files that were joined end to end keep their byte-order marks.
    text = text.replace("\ufeff", "")
    for end in "\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029":
        if end[0] in text:
            text = text.replace(end, "\n")
    reader = _Reader(text, longest, skip_long, budget or Budget())
    if encoding:
        reader.take([Encoding(encoding)])
    heading = re.match(r'\s*+"?(\w++)"?[ ,;\t]*+\n(?=\s*+\S)', text)
    if heading and fold(heading[1]) in WORD_HEADINGS:
        # In the classic format every line is a word, so only a spreadsheet can lose its first.
        if name.lower().endswith((".csv", ".tsv")):
            reader.take([Aside(heading[1])])
            text = text[heading.end() :]
        else:
            reader.take([Assumed.NO_HEADING])
    if not reader.take_clean(text):
        from misfortune.words.shapes import items  # A clean file need not wait for this to load.

        reader.take(items(text))
    return reader.result()


def excerpt(text: str) -> str:
    """Enough of a user's text to find it by, with nothing that a terminal would obey."""
    return _printable(text[:30]) + "…" * (len(text) > 30)


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


class _Tally:
    """Counts texts, and keeps the first few as examples."""

    def __init__(self) -> None:
        self.count = 0
        self.examples: tuple[str, ...] = ()

    def add(self, text: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES and excerpt(text) not in self.examples:
            self.examples += (excerpt(text),)


class _Reader:
    def __init__(self, text: str, longest: int, skip_long: bool, budget: Budget) -> None:
        self._text, self._longest, self._skip_long, self._budget = text, longest, skip_long, budget
        self._words: list[str] = []
        self._seen: set[str] = set()
        self._spellings: dict[str, str] = {}
        self._clues: dict[str, str] = {}
        self._notes: dict[Note, None] = {}
        self._skipped, self._asides = _Tally(), _Tally()

    def take_clean(self, text: str) -> bool:
        """Takes a file with nothing but a word on each line, quickly. Says if it was one."""
        turkish = looks_turkish(text[: 10 * STRIDE])
        words: list[str] = []
        for block in blocks(text):
            self._check(0)
            lines = fold(block, turkish=turkish).split("\n")
            letters = "".join(lines)
            if letters and not (letters.isalpha() and max(map(len, lines)) <= self._longest):
                return False
            words += filter(None, lines)
            if len(words) > MAX_WORDS * 5 // 4:
                words = list(dict.fromkeys(words))
                self._check(len(words))
        self._words = words
        if turkish and "I" in text:
            self._notes[Assumed.TURKISH] = None
        return True

    def take(self, items: Iterable[Item]) -> None:
        strides = _strides(iter(items))
        first = next(strides, [])
        turkish = looks_turkish("\n".join(item.text[:99] for item in first if type(item) is Entry))
        for stride in chain([first], strides):
            for item in stride:
                if isinstance(item, Entry):
                    self._take_entry(item, turkish)
                elif isinstance(item, Aside):
                    self._asides.add(item.text)
                else:
                    self._notes[item] = None
            self._check(len(self._words))

    def _take_entry(self, entry: Entry, turkish: bool) -> None:
        word = spelling = fold(entry.text, turkish=turkish)
        if not word.isalpha():
            spelling = " ".join(spelling.translate(PLAIN_MARKS).split(None, self._longest))
            word = letters_of(spelling)
        if len(word) > self._longest and entry.text.isalpha() and not self._skip_long:
            line = self._text.count("\n", 0, max(self._text.find(entry.text), 0)) + 1
            raise LongWord(line, excerpt(word), len(word), self._longest)
        if not _can_be_played(word, spelling, self._longest):
            self._skipped.add(entry.text)
            if entry.clue:
                self._asides.add(entry.clue)
            return
        if turkish and "I" in entry.text:
            self._notes[Assumed.TURKISH] = None
        if word not in self._seen:  # Of two spellings of the same letters, the first is kept.
            self._seen.add(word)
            self._words.append(word)
            if spelling != word:
                self._spellings[word] = spelling
        if entry.clue:
            self._take_clue(word, entry.clue)

    def _take_clue(self, word: str, text: str) -> None:
        clue = " ".join(_printable(text[:MAX_CLUE]).split())
        if len(text) > MAX_CLUE:
            clue = f"{clue[: MAX_CLUE - 1]}…"
            self._asides.add(text[MAX_CLUE - 1 :])
        if clue and self._clues.setdefault(word, clue) != clue:
            self._asides.add(clue)

    def _check(self, words: int) -> None:
        if words > MAX_WORDS:
            raise TooManyWords(MAX_WORDS)
        if self._budget.left <= 0:
            raise SlowList

    def result(self) -> WordList:
        words, skipped, notes = self._words, self._skipped, list(self._notes)
        words.sort()
        if any(map(eq, words, islice(words, 1, None))):
            words = [word for word, _ in groupby(words)]
        self._check(len(words))
        if not words:
            examples = skipped.examples + self._asides.examples
            raise OnlyNonWords(self._longest, examples[0]) if examples else NoWords(self._longest)
        if self._clues and not any(type(note) is Columns for note in notes):
            word, clue = next(iter(self._clues.items()))
            notes.append(Clues(len(self._clues), self._spellings.get(word, word), excerpt(clue)))
        if self._asides.count:
            notes.append(LeftOut(self._asides.count, self._asides.examples))
        return WordList(
            words, skipped.count, skipped.examples, tuple(notes), self._spellings, self._clues
        )


def _can_be_played(word: str, spelling: str, longest: int) -> bool:
    """Says whether it is letters alone, with any gaps between two of them, unlike `-ing`."""
    return (
        len(word) <= longest and word.isalpha() and (word is spelling or all(GAP.split(spelling)))
    )


def _strides(items: Iterator[Item]) -> Iterator[list[Item]]:
    while stride := list(islice(items, STRIDE)):
        yield stride
