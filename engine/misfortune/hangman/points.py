"""What a win is worth, and whose it is."""

import math
from collections import Counter, defaultdict
from enum import Enum, auto

from misfortune.hangman.game import HIDDEN, Game, House

MIN_GUESSES = 4  # a house cornered in fewer was no contest
WIN, PER_MISS_OF_PAR, PER_MISS_SAVED, LEAST = 40, 3, 10, 10
NAMING, PER_HIDDEN_LETTER = 10, 5


class Handicap(Enum):
    """Why a game earns no points."""

    NO_SERVER = auto()
    OWN_LIST = auto()
    FAIR_HOUSE = auto()
    EXTRA_LIVES = auto()
    HINT = auto()
    TOO_QUICK = auto()


def worth(par: int, misses: int) -> int:
    """How well it was played counts for far more than how long it was."""
    return max(LEAST, WIN + PER_MISS_OF_PAR * par + PER_MISS_SAVED * (par - misses))


def bounty(game: Game) -> int:
    """What naming the word would earn now. Each letter that is uncovered takes some away."""
    return 0 if game.uncovered else NAMING + PER_HIDDEN_LETTER * game.pattern.count(HIDDEN)


def bonuses(game: Game) -> dict[int, int]:
    """Returns what was earned by whoever named a cornered house's word, if anyone did."""
    if not game.named:
        return {}
    return {game.guesses[-1].player: bounty(game.rewound(len(game.guesses) - 1))}


def shares(game: Game) -> dict[int, int]:
    """Each guesser's points. Halving 2,000 words counts as much as halving the last two."""
    narrowed: dict[int, float] = defaultdict(float)
    for before, move, after in game.history():
        narrowed[move.player] += math.log(before.words_left / after.words_left)
    total = sum(narrowed.values())
    pot = worth(game.opening.par.low, game.misses) if game.won else 0
    return {player: round(pot * part / total) if part else 0 for player, part in narrowed.items()}


def with_bonuses(game: Game) -> Counter[int]:
    """Returns each guesser's share, and the bonus for whoever named the word."""
    earned = Counter(shares(game))
    earned.update(bonuses(game))
    return earned


def handicap(game: Game) -> Handicap | None:
    """What makes a game too easy to rank, if anything does."""
    opening = game.opening
    if opening.house is House.FAIR:
        return Handicap.FAIR_HOUSE
    if opening.lives > opening.par.fair_lives:
        return Handicap.EXTRA_LIVES
    if game.hints:
        return Handicap.HINT
    if not opening.given and game.cornered and game.rewound(MIN_GUESSES - 1).cornered:
        return Handicap.TOO_QUICK
    return None
