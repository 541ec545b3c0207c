"""What a language brings to a game. It has nothing to do with the language of the replies."""

from typing import NamedTuple

LISTS = {"easy": 1, "common": 2, "full": 4}
"""The bundled lists, and how many tiers of words each takes, from the most familiar down."""


class Language(NamedTuple):
    tiles: dict[str, int]  # what each letter is worth in Scrabble

    def points(self, word: str) -> int:
        """Returns what a word is worth. A letter with no tile counts nothing."""
        return sum(self.tiles.get(letter, 0) for letter in word)

    def unscored(self, letters: str) -> list[str]:
        """Returns those of the letters that have no tile."""
        return sorted(set(letters) - self.tiles.keys())


def _with_tiles(by_points: dict[int, str]) -> Language:
    return Language({letter: value for value, letters in by_points.items() for letter in letters})


# Where a language plays an accented letter on the plain tile, it has that tile's points.
LANGUAGES = {
    "english": _with_tiles(
        {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
    ),
    "spanish": _with_tiles(
        {1: "aeilnorstuáéíóúü", 2: "dg", 3: "bcmp", 4: "fhvy", 5: "q", 8: "jñx", 10: "z"}
    ),
    "french": _with_tiles(
        {1: "aeilnorstuàâéèêëîïôùûü", 2: "dgm", 3: "bcpç", 4: "fhv", 8: "jq", 10: "kwxyzÿ"}
    ),
    "dutch": _with_tiles(
        {1: "aeinoáäéèêëíïóö", 2: "drst", 3: "bgklmp", 4: "fhjuvzúü", 5: "cw", 8: "xy", 10: "q"}
    ),
}
ENGLISH = LANGUAGES["english"]
