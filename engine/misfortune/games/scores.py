"""What a finished game adds to its players' records."""

import math
from typing import Any, NamedTuple

from misfortune.games.duel import Duel
from misfortune.games.hunt import Hunt
from misfortune.games.match import NO_GUILD, Kind, Match
from misfortune.hangman import points
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY

RANKED_LISTS = ("easy", "common", "full")
HUNT_RATE = 4  # letter points to one of the leaderboard's, so that no game outweighs the others


class Score(NamedTuple):
    player: int
    won: bool
    points: int = 0
    over_par: int | None = None  # where the house was cornered in a ranked game
    word: str | None = None  # earns a player points only once in a server


def unranked(match: Match[Game]) -> str:
    """Why the game earns no points; empty if it does."""
    if match.guild_id == NO_GUILD:
        return "not in a server"
    if match.list_name not in RANKED_LISTS:
        return "the server's own list"
    return points.handicap(match.game)


def scores(match: Match[Any]) -> list[Score]:
    """One for each who took part and has not been forgotten; none until the game is over."""
    if not match.game.over:
        return []
    return [score for score in _scores(match) if score.player > NOBODY]


def _scores(match: Match[Any]) -> list[Score]:
    game = match.game
    if isinstance(game, Game):
        # A daily's terms are the same for everyone, so nothing can unrank it.
        ranked = match.kind is Kind.DAILY or not unranked(match)
        shares = points.shares(game)
        if not (ranked and game.won):
            return [Score(player, game.won) for player in shares]
        return [_ranked(game, player, True, share) for player, share in shares.items()]
    if isinstance(game, Duel) and game.accepted:
        return [_duellist(game, player) for player in game.sides]
    if isinstance(game, Hunt) and not game.cut_short:
        most = max(game.standings.values(), default=0)
        return [
            Score(p, total == most, math.ceil(total / HUNT_RATE))
            for p, total in game.standings.items()
        ]
    return []


def _duellist(duel: Duel, player: int) -> Score:
    """The winner takes what their game was worth. Two who tie take half each."""
    game = duel.sides[player]
    if not game.won:
        return Score(player, False)
    worth = points.worth(game.opening.par.low, game.misses)
    share = worth // len(duel.leaders) if player in duel.leaders else 0
    return _ranked(game, player, player == duel.winner, share)


def _ranked(game: Game, player: int, won: bool, share: int) -> Score:
    par = game.opening.par
    return Score(player, won, share, game.misses - par.high if par.exact else None, game.word)
