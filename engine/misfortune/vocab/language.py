"""What a language brings to a game. It has nothing to do with the language of the replies.

Each is read from the `language.toml` in its folder of the data.
"""

import tomllib
import unicodedata
from collections.abc import Callable
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any

from misfortune.vocab.letters import fold, letters_of
from misfortune_data import ROOT

LISTS = {"easy": 1, "common": 2, "full": 4}
"""The bundled lists, and how many tiers of words each takes, from the most familiar down."""


class Language:
    """Its file is read when it is first used, so that it costs the others nothing."""

    def __init__(self, folder: Path) -> None:
        self.code = folder.name
        self.has_words = (folder / "lists").exists()
        self._folder = folder

    @cached_property
    def _rules(self) -> dict[str, Any]:
        return tomllib.loads((self._folder / "language.toml").read_text("utf-8"))

    @cached_property
    def names(self) -> list[str]:
        """What people call it: in English first, and then in itself."""
        return list(self._rules["names"])

    @property
    def locale(self) -> str:
        """Its replies follow this locale's lists, dates and numbers."""
        return str(self._rules["locale"])

    @cached_property
    def tiles(self) -> dict[str, int]:
        """What each letter is worth in Scrabble."""
        by_worth = self._rules["tiles"].items()
        return {letter: int(worth) for worth, letters in by_worth for letter in letters}

    @cached_property
    def accents(self) -> dict[str, str]:
        """The letters that are played for each accented one."""
        by_plain = self._rules.get("accents", {}).items()
        return {letter: plain for plain, letters in by_plain for letter in letters}

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        return _of_code, (self.code,)  # Another process has a copy of its own.

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def own_name(self) -> str:
        return self.names[1].capitalize()

    @property
    def written_out(self) -> dict[str, str]:
        """The letters that are played as two, where any is common enough to have a tile."""
        pairs = {letter: plain for letter, plain in self.accents.items() if len(plain) > 1}
        return pairs if pairs.keys() & self.tiles else {}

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
        return sum(self.values.get(letter, 0) for letter in word)

    def unscored(self, letters: str) -> list[str]:
        """Returns those of the letters that have no tile."""
        return sorted(set(self.played(letters)) - self.tiles.keys())

    @cached_property
    def values(self) -> dict[str, int]:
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
    name = unaccented(word)
    called = (each for each in LANGUAGES.values() if name in map(unaccented, each.names))
    return LANGUAGES.get(name) or next(called, None)


def playable(word: str) -> Language | None:
    """Returns the language that a word names, if it has lists to play on."""
    language = named(word)
    return language if language and language.has_words else None


LANGUAGES = {
    folder.name: Language(folder)
    for folder in sorted(ROOT.iterdir())
    if (folder / "language.toml").exists()
}
PLAYABLE = {code: language for code, language in LANGUAGES.items() if language.has_words}
ENGLISH = LANGUAGES["en"]
