"""A game measured against par, in words that claim only what was proved."""

from datetime import date

from misfortune.hangman.game import Game, House, Opening
from misfortune.prose import counted


def warning(opening: Opening) -> str:
    """For a player who asked for too few lives; otherwise empty."""
    if opening.house is House.FAIR or opening.lives > opening.par.high:
        return ""
    verb = "could" if opening.lives <= opening.par.low else "might"
    return f"A perfect house {verb} not be beaten with {counted(opening.lives, 'life')}."


def against_par(game: Game) -> str:
    """`2 over par`."""
    par = game.opening.par
    if not par.exact:
        return f"against a par of {par}"
    over = game.misses - par.high
    return f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level par"


def score(game: Game) -> str:
    """A win, as golf would put it."""
    misses = counted(game.misses, "miss")
    if game.opening.house is House.FAIR:
        return f"Solved with {misses}"
    return f"Cornered in {misses}, {against_par(game)}"


def regret(game: Game) -> str:
    """Whether a game that was lost could have been won."""
    opening = game.opening
    lives = counted(opening.lives, "life")
    if opening.house is House.FAIR:
        return "It could have been won: this house never changed its word."
    if opening.lives > opening.par.high:
        return f"It could have been won: par is {opening.par}, and you had {lives}."
    if opening.lives > opening.par.low:
        return f"Par is {opening.par}, so whether {lives} could be sure of a win is not known."
    if opening.house is House.PERFECT and all(move.proved for move in game.guesses):
        return f"It could not have been won: par is {opening.par}, and you had only {lives}."
    return f"Against a perfect house it could not have been won: par is {opening.par}."


def spoiler_free(game: Game, day: date, *, squares: bool = True) -> str:
    """A daily's result, with no letters in it."""
    contested = [move for before, move, _ in game.history() if not before.cornered]
    trail = "".join("🟩" if move.shown else "🟥" for move in contested) if squares else ""
    parts = ["Misfortune", str(day), trail, against_par(game) if game.won else "lost"]
    return " ".join(filter(None, parts))
