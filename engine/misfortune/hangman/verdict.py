"""A game measured against par. Nothing is claimed that was not proved."""

from enum import Enum, auto

from misfortune.hangman.game import Game, House


class Chance(Enum):
    """Whether a game's lives were enough for a perfect player."""

    FIXED_WORD = auto()  # the house does not cheat
    ENOUGH = auto()
    UNKNOWN = auto()  # the lives are between the bounds on par
    TOO_FEW = auto()
    TOO_FEW_IF_PERFECT = auto()  # but this house may have been beatable


def chance(game: Game) -> Chance:
    opening = game.opening
    if opening.house is House.FAIR:
        return Chance.FIXED_WORD
    if opening.lives > opening.par.high:
        return Chance.ENOUGH
    if opening.lives > opening.par.low:
        return Chance.UNKNOWN
    if opening.house is House.PERFECT and all(move.proved for move in game.guesses):
        return Chance.TOO_FEW
    return Chance.TOO_FEW_IF_PERFECT


def trail(game: Game) -> list[bool]:
    """Says which guesses hit, up to the one that cornered the house."""
    return [bool(move.shown) for before, move, _ in game.history() if not before.cornered]
