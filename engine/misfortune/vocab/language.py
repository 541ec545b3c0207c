"""What a language brings to a game. It has nothing to do with the language of the replies.

Each is read from the `language.toml` in its folder of the data.
"""

import tomllib
import unicodedata
from itertools import filterfalse
from pathlib import Path
from typing import Any

from misfortune.vocab.letters import fold, letters_of
from misfortune_data import ROOT

LISTS = {"easy": 1, "common": 2, "full": 4}
"""The bundled lists, and how many tiers of words each takes, from the most familiar down."""


class Language:
    def __init__(self, folder: Path) -> None:
        rules = tomllib.loads((folder / "language.toml").read_text("utf-8"))
        self.code = folder.name
        self.has_words = (folder / "lists").exists()
        self.names: list[str] = rules["names"]  # in English, in itself, and then any others
        self.name: str = self.names[0]
        self.own_name: str = self.names[1].capitalize()
        self.locale: str = rules["locale"]  # whose lists, dates and numbers its replies follow
        # This is what each letter is worth in Scrabble.
        self.tiles = {letter: int(worth) for letter, worth in _by_letter(rules["tiles"]).items()}
        # These are the letters that are played for each accented one.
        self.accents = _by_letter(rules.get("accents", {}))
        # An accented letter with no tile of its own is laid with the plain ones.
        self.values = {
            accented: sum(self.tiles.get(letter, 0) for letter in plain)
            for accented, plain in self.accents.items()
        } | self.tiles

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return named, (self.code,)  # Another process has a copy of its own.

    @property
    def written_out(self) -> dict[str, str]:
        """Returns the letters that are played as two, if any is common enough to have a tile."""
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


def _by_letter(table: dict[str, str]) -> dict[str, str]:
    return {letter: key for key, letters in table.items() for letter in letters}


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


LANGUAGES = {at.parent.name: Language(at.parent) for at in sorted(ROOT.glob("*/language.toml"))}
PLAYABLE = {code: language for code, language in LANGUAGES.items() if language.has_words}
ENGLISH = LANGUAGES["en"]
