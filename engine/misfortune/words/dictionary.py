"""A word list that is ready to be looked for on tiles, which carry no accents."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple, Self

from misfortune.errors import MisfortuneError
from misfortune.words.language import ENGLISH, Language


class NoBundledWords(MisfortuneError):
    """The language has tiles, but no list."""

    language: Language


class Dictionary(NamedTuple):
    language: Language
    words: Sequence[str]  # as they were given
    played: Sequence[str]  # sorted
    spelt: dict[str, list[str]]  # what is played as each, where that is not just itself

    @classmethod
    def of(cls, words: Sequence[str], language: Language = ENGLISH) -> Self:
        """Takes words that are folded and sorted."""
        spelt: dict[str, list[str]] = {}
        for word in filterfalse(str.isascii, words if language.accents else ()):
            if (played := language.plain(word)) != word:
                spelt.setdefault(played, []).append(word)
        if not spelt:
            return cls(language, words, words, spelt)
        listed = set(filter(spelt.__contains__, words))  # French has both mur and mûr.
        for word in listed:
            spelt[word].insert(0, word)
        # The accented words stay among the rest, where no tile can lead to them.
        return cls(
            language, words, sorted([*words, *filterfalse(listed.__contains__, spelt)]), spelt
        )

    def spellings(self, played: str) -> list[str]:
        return self.spelt.get(played) or [played]
