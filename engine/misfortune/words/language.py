"""What a language brings to a game. It has nothing to do with the language of the replies."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from misfortune.words.letters import letters_of

LISTS = {"easy": 1, "common": 2, "full": 4}
"""The bundled lists, and how many tiers of words each takes, from the most familiar down."""


class Language(NamedTuple):
    tiles: dict[str, int]  # what each letter is worth in Scrabble
    plain: dict[int, str]  # the tiles on which each accented letter is played

    def played(self, spelling: str) -> str:
        """Returns the letters that are played for an entry: in French, `zebra` for `zébra`."""
        return letters_of(spelling).translate(self.plain)

    def as_played(self, words: Sequence[str]) -> tuple[Sequence[str], dict[str, list[str]]]:
        """Returns sorted words as they are played, and the spellings of those that have accents."""
        spelt: dict[str, list[str]] = {}
        for word in filterfalse(str.isascii, words if self.plain else ()):
            if (played := self.played(word)) != word:
                spelt.setdefault(played, []).append(word)
        if not spelt:
            return words, spelt
        listed = set(filter(spelt.__contains__, words))  # French has both mur and mûr.
        for word in listed:
            spelt[word].insert(0, word)
        return sorted([*words, *(word for word in spelt if word not in listed)]), spelt

    def points(self, word: str) -> int:
        """Returns what a word is worth. A letter with no tile counts nothing."""
        return sum(self.tiles.get(letter, 0) for letter in self.played(word))

    def unscored(self, letters: str) -> list[str]:
        """Returns those of the letters that have no tile."""
        return sorted(set(self.played(letters)) - self.tiles.keys())


def _language(by_points: dict[int, str], accented: dict[str, str]) -> Language:
    return Language(
        {letter: value for value, letters in by_points.items() for letter in letters},
        {ord(letter): plain for plain, letters in accented.items() for letter in letters},
    )


LANGUAGES = {
    "english": _language(
        {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}, {}
    ),
    "spanish": _language(
        {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvy", 5: "q", 8: "jñx", 10: "z"},
        {"a": "á", "e": "é", "i": "í", "o": "ó", "u": "úü"},
    ),
    "french": _language(
        {1: "aeilnorstu", 2: "dgm", 3: "bcp", 4: "fhv", 8: "jq", 10: "kwxyz"},
        {"a": "àâ", "c": "ç", "e": "éèêë", "i": "îï", "o": "ô", "u": "ùûü", "y": "ÿ"}
        | {"ae": "æ", "oe": "œ"},
    ),
    "dutch": _language(
        {1: "aeino", 2: "drst", 3: "bgklmp", 4: "fhjuvz", 5: "cw", 8: "xy", 10: "q"},
        {"a": "áä", "e": "éèêë", "i": "íï", "o": "óö", "u": "úü"},
    ),
}
ENGLISH = LANGUAGES["english"]
