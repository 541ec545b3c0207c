"""What a language brings to a game. It has nothing to do with the language of the replies.

Each is read from the `language.toml` in its folder of the data.
"""

import tomllib
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from misfortune.words.letters import fold, letters_of
from misfortune_data import ROOT

LISTS = {"easy": 1, "common": 2, "full": 4}
"""The bundled lists, and how many tiers of words each takes, from the most familiar down."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    names: Sequence[str]  # that people call it: in English first, and then in itself
    locale: str  # whose lists, dates and numbers its replies follow
    tiles: dict[str, int]  # what each letter is worth in Scrabble
    accents: dict[str, str]  # the letters that are played for each accented one
    has_words: bool

    @classmethod
    def read(cls, path: Path) -> "Language":
        data = tomllib.loads(path.read_text("utf-8"))
        return cls(
            path.parent.name,
            data["names"],
            data["locale"],
            {letter: int(worth) for worth, letters in data["tiles"].items() for letter in letters},
            {each: plain for plain, letters in data.get("accents", {}).items() for each in letters},
            path.with_name("lists").exists(),
        )

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return _of_code, (self.code,)  # Another process has a copy of its own.

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def own_name(self) -> str:
        return self.names[1].capitalize()

    def plain(self, text: str) -> str:
        """Returns folded text without the accents that the language ignores."""
        if not text.isascii():
            for accented, plain in self.accents.items():
                text = text.replace(accented, plain)
        return text

    def played(self, spelling: str) -> str:
        """Returns the letters that are played for a folded entry: in French, `ete` for `été`."""
        return self.plain(letters_of(spelling))

    def points(self, word: str) -> int:
        """Returns what a word is worth as it is spelt. A letter with no tile counts nothing."""
        return sum(self._worth.get(letter, 0) for letter in word)

    def unscored(self, letters: str) -> list[str]:
        """Returns those of the letters that have no tile."""
        return sorted(set(self.played(letters)) - self.tiles.keys())

    @cached_property
    def _worth(self) -> dict[str, int]:
        """An accented letter with no tile of its own is laid with the plain ones."""
        laid = {
            accented: sum(self.tiles.get(letter, 0) for letter in plain)
            for accented, plain in self.accents.items()
        }
        return laid | self.tiles


def _of_code(code: str) -> Language:
    return LANGUAGES[code]


def unaccented(name: str) -> str:
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFD", fold(name))))


def named(word: str) -> Language | None:
    """Returns the language that a word names, with or without its accents: `es`, `espanol`."""
    return _NAMED.get(unaccented(word))


LANGUAGES = {
    language.code: language
    for language in sorted(
        map(Language.read, ROOT.glob("*/language.toml")), key=lambda each: each.name
    )
}
PLAYABLE = {code: language for code, language in LANGUAGES.items() if language.has_words}
ENGLISH = LANGUAGES["en"]
_NAMED = {
    unaccented(name): each for each in LANGUAGES.values() for name in (each.code, *each.names)
}
