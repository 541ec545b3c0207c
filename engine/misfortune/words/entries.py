"""What a word file holds, once its shape is known: entries, asides, and what was assumed."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from misfortune.errors import MisfortuneError

SAMPLE = 200  # lines or rows, which are enough to tell a file's shape
BLOCK = 1 << 18  # characters that are split into lines at a time

# What people call a column of words, in the languages that lists most often come in.
WORD_HEADINGS = frozenset(
    {"word", "words", "palabra", "palabras", "mot", "mots", "wort", "wörter", "woord", "woorden"}
    | {"palavra", "palavras", "parola", "parole", "słowo", "hasło", "kelime", "слово", "слова"}
)


class BrokenJson(MisfortuneError):
    line: int


class Entry(NamedTuple):
    """This text is meant as a word."""

    text: str
    clue: str = ""


class Aside(NamedTuple):
    """This text is a heading, a label, a comment or a cell of a column that is not used."""

    text: str


class Assumed(Enum):
    """One of two plausible readings was taken."""

    LABELS = auto()  # what stands before a colon is a label, and what follows it is words
    SEPARATED = auto()  # all of a line's cells are words, and none is a clue
    SPACES = auto()  # spaces separate words, and make no phrases
    PHRASES = auto()  # the opposite: words with a space or an en dash between them are one entry
    FIGURES = auto()  # the numbers beside the words are counts or ranks
    NO_HEADING = auto()  # a first line such as `word` is a word
    TURKISH = auto()  # I is the capital of ı


class Columns(NamedTuple):
    """The words came from this column, which is named by its heading or its number."""

    words: str
    clues: str  # empty if none has them


class Clues(NamedTuple):
    """What stood beside this many words was kept as their clues."""

    words: int
    word: str  # the first of them
    clue: str


class LeftOut(NamedTuple):
    """There were this many asides."""

    asides: int
    examples: tuple[str, ...]


class Encoding(NamedTuple):
    """The file was not in Unicode, and was read as this."""

    name: str


Note = Assumed | Columns | Clues | LeftOut | Encoding
Item = Entry | Aside | Note


def blocks(text: str) -> Iterator[str]:
    """Yields whole lines, a few at a time, so that no list of them all is ever held."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK) + 1 or len(text)
        yield text[start:end]
        start = end
