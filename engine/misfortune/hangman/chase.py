"""What a cheating house gives up to stay at large. No word that it still holds is ever named."""

from random import Random
from typing import NamedTuple

from misfortune.hangman.families import narrow
from misfortune.hangman.game import Game, House


class Dodge(NamedTuple):
    guess: str
    hit: bool
    forced: bool  # every word had the letter
    dropped: int  # words
    example: str  # a familiar one of those, or empty if there were none


def dodge(game: Game) -> Dodge | None:
    """Returns what the last guess cost the house, if it could still cheat."""
    lexicon, dropped = game.lexicon, game.dropped
    if game.opening.house is House.FAIR or not game.guesses or (game.cornered and not dropped):
        return None
    guess, hit = game.guesses[-1].guess, bool(game.guesses[-1].shown)
    forced = hit and not narrow(lexicon, dropped, guess, 0)
    example = ""
    if familiar := lexicon.most_familiar(dropped):
        # It is the first from a place drawn by the game's own number, so every redraw agrees.
        start = Random(f"{game.opening.draw}{guess}").randrange(familiar.bit_length())
        example = next(lexicon.spell(familiar >> start << start))
    return Dodge(guess, hit, forced, dropped.bit_count(), example)


def chase(game: Game) -> list[str]:
    """Returns the words that the house ran through: the example of each dodge, in turn."""
    dodges = (dodge(after) for _, _, after in game.history())
    return [each.example for each in dodges if each and each.example]
