"""How each kind of game's opening is stored. What a release has written must always load."""

from dataclasses import asdict
from typing import Any

from misfortune.hangman.game import Game, House, Opening
from misfortune.hangman.par import Par
from misfortune.hangman.reverse import Reverse
from misfortune.lexicon import Lexicon
from misfortune.match import Kind, Playable


def dump(game: Playable) -> tuple[Lexicon, dict[str, Any]]:
    """A game in which no move has been made, as its words and some JSON."""
    match game:
        case Game():
            return game.lexicon, asdict(game.opening)
        case Reverse():
            return game.game.lexicon, asdict(game.game.opening) | {"asking": game.asking}
    raise TypeError(game)


def load(kind: Kind, lexicon: Lexicon, data: dict[str, Any]) -> Playable:
    opening = Opening(
        house=House(data["house"]),
        lives=data["lives"],
        par=Par(*data["par"]),
        draw=data["draw"],
        secret=data["secret"],
        given=tuple((letter, shown) for letter, shown in data["given"]),
        ruled_out=tuple(data["ruled_out"]),
    )
    game = Game.begin(lexicon, opening)
    return Reverse(game, data["asking"]) if kind is Kind.REVERSE else game
