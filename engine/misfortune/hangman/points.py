"""What a win is worth, and whose it is."""

import math
from collections import defaultdict
from enum import Enum, auto

from misfortune.hangman.game import Game, House

MIN_GUESSES = 4  # a house cornered in fewer was no contest


class Handicap(Enum):
    """Why a game earns no points."""

    NO_SERVER = auto()
    OWN_LIST = auto()
    FAIR_HOUSE = auto()
    EXTRA_LIVES = auto()
    HINT = auto()
    TOO_QUICK = auto()


def worth(par: int, misses: int) -> int:
    return max(5, 10 * (par + 1) + 5 * (par - misses))


def shares(game: Game) -> dict[int, int]:
    """Each guesser's points. Halving 2,000 words counts as much as halving the last two."""
    narrowed: dict[int, float] = defaultdict(float)
    for before, move, after in game.history():
        narrowed[move.player] += math.log(before.words_left / after.words_left)
    total = sum(narrowed.values())
    pot = worth(game.opening.par.low, game.misses) if game.won else 0
    return {player: round(pot * part / total) if part else 0 for player, part in narrowed.items()}


def handicap(game: Game) -> Handicap | None:
    """What makes a game too easy to rank, if anything does."""
    opening = game.opening
    if opening.house is House.FAIR:
        return Handicap.FAIR_HOUSE
    if opening.lives > opening.par.fair_lives:
        return Handicap.EXTRA_LIVES
    if game.hints:
        return Handicap.HINT
    if game.cornered and game.rewound(MIN_GUESSES - 1).cornered:
        return Handicap.TOO_QUICK
    return None
