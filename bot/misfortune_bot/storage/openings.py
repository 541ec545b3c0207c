"""How each kind of game's opening is stored. What a release has written must always load."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import Row

from misfortune.games.duel import Duel
from misfortune.games.hunt import Hunt
from misfortune.games.match import Kind, Playable
from misfortune.games.reverse import Reverse
from misfortune.grids.grid import Grid
from misfortune.hangman.game import Game, House, Opening
from misfortune.hangman.par import Par
from misfortune.words.lexicon import Lexicon


def dump(game: Playable) -> tuple[Lexicon | None, dict[str, Any]]:
    """A game in which no move has been made, as its words and some JSON."""
    match game:
        case Game():
            return game.lexicon, asdict(game.opening)
        case Reverse():
            return game.game.lexicon, asdict(game.game.opening) | {"asking": game.asking}
        case Duel():
            return dump(game.sides[game.rival])
        case Hunt():
            return None, {"rows": game.grid.rows, "words": game.words, "best": game.best}
    raise TypeError(game)


def load(row: Row[*tuple[Any, ...]], lexicon: Lexicon | None) -> Playable:
    data = row.opening
    if lexicon is None:
        return Hunt(Grid.of(data["rows"]), data["words"], tuple((r, c) for r, c in data["best"]))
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
    if row.kind == Kind.DUEL:
        return Duel.offer(game, row.starter_id, row.rival_id)
    return Reverse(game, data["asking"]) if row.kind == Kind.REVERSE else game
