"""A word list that is ready to be looked for on tiles, which carry no accents."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import Self

from misfortune.errors import MisfortuneError
from misfortune.vocab.language import ENGLISH, Language


class NoBundledWords(MisfortuneError):
    """The language has tiles, but no list."""

    language: Language


@dataclass(frozen=True, eq=False)  # Each is its own key to what is worked out from it.
class Dictionary:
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
