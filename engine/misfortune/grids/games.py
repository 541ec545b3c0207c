"""The games that people bring, each as one row of data."""

from collections.abc import Callable, Mapping
from math import prod
from typing import NamedTuple

from misfortune.grids.grid import BADGES, HOLE, Grid, Path
from misfortune.grids.search import allows
from misfortune.vocab.language import ENGLISH, Language

LENGTH = "length"
SHAPES = {".xxx. xxxxx xx.xx xxxxx .xxx.": "donut", "xx.xx xxxxx .xxx. xxxxx xx.xx": "cross"}


class Rules(NamedTuple):
    scoring: str  # whose it is; a game's name is the same in every language
    mode: str = "boggle"  # Empty leaves it as it was.
    boards: str = ""  # their shapes
    least: tuple[int, int] = 3, 3  # letters in a word, up to 4 x 4 and on a larger board
    tiles: Mapping[str, int] | None = None  # in English; None is Scrabble's, and empty is none
    by_length: Callable[[int], int] = lambda _: 0  # is added after the badges
    badges: str = ""  # that only this game has, on its own board
    q_is_qu: bool = False

    def shortest(self, grid: Grid) -> int:
        return self.least[max(grid.height, grid.width) > 4]

    def values(self, language: Language) -> Mapping[str, int]:
        """Returns what each letter is worth. In another language, a game's tiles are Scrabble's."""
        own = self.tiles is not None and (language is ENGLISH or not self.tiles)
        return self.tiles or {} if own else language.values

    def points(self, word: str, path: Path, grid: Grid, language: Language) -> int:
        """A word scores as it is spelt, and a letter badge multiplies the tile that it is on."""
        values = self.values(language)
        badges = [(cell, BADGES[grid.badges[cell]]) for cell in path if cell in grid.badges]
        letters = word + "".join(grid.spell((cell,)) * (each.letter - 1) for cell, each in badges)
        tiles = sum(values.get(letter, 0) for letter in letters)
        return tiles * prod(each.word for _, each in badges) + self.by_length(
            len(language.plain(word))
        )


def _tiles(*by_value: str) -> dict[str, int]:
    return {letter: value for value, letters in enumerate(by_value, 1) for letter in letters}


GAMES = {
    "rows": Rules("Scrabble", "rows", least=(1, 1)),
    "all": Rules("Scrabble", "all", least=(1, 1)),
    "scrabble": Rules("Scrabble"),
    "wordhunt": Rules(
        "Word Hunt",
        boards="4x4 5x5 donut cross",
        tiles={},
        by_length=lambda n: {3: 100, 4: 400, 5: 800}.get(n, 400 * n - 1000),
    ),
    "boggle": Rules(
        "Boggle",
        boards="4x4 5x5 6x6",
        least=(3, 4),
        tiles={},
        by_length=lambda n: {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(n, 11),
        q_is_qu=True,
    ),
    "ruzzle": Rules(
        "Ruzzle",
        boards="4x4",
        least=(2, 2),
        tiles=_tiles("aeilnorst", "du", "gm", "bcfhpvwy", "k", "", "", "xz", "", "jq"),
        by_length=lambda n: 5 * max(n - 4, 0),
        badges="dl tl dw tw",
    ),
    "spellcast": Rules(
        "SpellCast",
        boards="5x5",
        tiles=_tiles("aeio", "nrst", "dgl", "bhmpuy", "cfvw", "k", "jx", "qz"),
        by_length=lambda n: 10 * (n >= 6),
        badges="dl tl 2x",
    ),
    "strands": Rules("Strands", boards="8x6", least=(4, 4), tiles={}, by_length=int),
    "squaredle": Rules(
        "Squaredle",
        boards="3x3 4x4 5x5 6x6 donut cross holes",
        least=(4, 4),
        tiles={},
        by_length=int,
    ),
    LENGTH: Rules("", "", least=(1, 1), tiles={}, by_length=int),
}


def games_by_shape(grid: Grid) -> list[str]:
    """Returns the games that have a board of this shape."""
    plan = " ".join("".join(HOLE if cell == HOLE else "x" for cell in row) for row in grid.rows)
    shape = SHAPES.get(plan, "holes") if HOLE in plan else f"{grid.height}x{grid.width}"
    fits = [name for name, rules in GAMES.items() if shape in rules.boards.split()]
    return fits if allows("boggle", grid) else []


def game_by_badges(grid: Grid, language: Language) -> str:
    """Returns the game whose own badges are on its own board, in English. Any other is a guess."""
    badges = set(grid.badges.values()) if language is ENGLISH else set()
    games = (name for name in games_by_shape(grid) if badges <= set(GAMES[name].badges.split()))
    return next(games, "") if badges else ""
