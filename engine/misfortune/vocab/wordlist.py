"""A word list, with all that its reader has to say of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from misfortune.vocab.letters import excerpt

SHORT_LIST = 100  # No more words than this are a puzzle's own, and all meant to be there.


class Some(NamedTuple):
    """How many texts there were, and the first few."""

    total: int = 0
    examples: tuple[str, ...] = ()

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Some":
        return cls(len(texts), tuple(dict.fromkeys(map(excerpt, texts[:3]))))


class WordList(NamedTuple):
    words: list[str]  # sorted and distinct; each is the letters that are played, as `sealion`
    spellings: Mapping[str, str] = {}  # by word, where the two differ: `sea lion`
    clues: Mapping[str, str] = {}
    first: Sequence[tuple[str, str]] = ()  # spellings and their clues, in the file's order
    skipped: Some = Some()  # entries that cannot be played
    left_out: Some = Some()  # headings, labels and remarks
    encoding: str = ""  # empty for Unicode
    others: Mapping[str, list[str]] = {}  # some words as each way, or each encoding, has them
