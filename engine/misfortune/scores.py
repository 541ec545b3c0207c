"""What a finished game adds to its players' records."""

from typing import Any, NamedTuple

from misfortune.hangman import points
from misfortune.hangman.game import Game
from misfortune.match import NO_GUILD, Match
from misfortune.moves import NOBODY

RANKED_LISTS = ("easy", "common", "full")


class Score(NamedTuple):
    player: int
    won: bool
    points: int = 0
    over_par: int | None = None  # of a ranked win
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
    if isinstance(match.game, Game):
        return _hangman(match.game, ranked=not unranked(match))
    return []


def _hangman(game: Game, ranked: bool) -> list[Score]:
    shares, par = points.shares(game), game.opening.par
    if not (ranked and game.won):
        return [Score(player, game.won) for player in shares]
    over_par = game.misses - par.high if par.exact else None
    return [Score(player, True, share, over_par, game.word) for player, share in shares.items()]
