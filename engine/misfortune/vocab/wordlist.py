"""A word list as it was read, and as it is looked for on tiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import NamedTuple, Self

from misfortune.errors import MisfortuneError
from misfortune.vocab.language import ENGLISH, Language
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


class NoBundledWords(MisfortuneError):
    """The language has tiles, but no list."""

    language: Language


@dataclass(frozen=True, eq=False)  # Each is its own key to what is worked out from it.
class Dictionary:
    """The words are ready to be looked for on tiles, which carry no accents."""

    language: Language
    words: Sequence[str]  # as they were given
    played: Sequence[str]  # sorted
    spelt: dict[str, list[str]]  # what is played as each, where that is not just itself

    @classmethod
    def of(cls, words: Sequence[str], language: Language = ENGLISH) -> Self:
        """Takes words that are folded and sorted."""
        if not (spelt := by_letters(words, language)):
            return cls(language, words, words, spelt)
        unlisted = (played for played, each in spelt.items() if each[0] != played)
        # The accented words stay among the rest, where no tile can lead to them.
        return cls(language, words, sorted([*words, *unlisted]), spelt)

    def spellings(self, played: str) -> list[str]:
        return self.spelt.get(played) or [played]


def by_letters(words: Sequence[str], language: Language) -> dict[str, list[str]]:
    """Groups the accented words by the letters that are played. One spelt just so is first."""
    spelt: dict[str, list[str]] = {}
    for word in filterfalse(str.isascii, words if language.accents else ()):
        if (played := language.plain(word)) != word:
            spelt.setdefault(played, []).append(word)
    for word in set(filter(spelt.__contains__, words if spelt else ())):
        spelt[word].insert(0, word)  # French has both mur and mûr.
    return spelt
