"""What the kinds of hangman share."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Self

from misfortune.budget import Budget
from misfortune.games.match import PAUSE_AFTER, Match, Saved, Score, SlowMove, Turn
from misfortune.hangman import houses, points
from misfortune.hangman.game import Game, House, Opening
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.moves import Act, Move
from misfortune.vocab.language import Language
from misfortune.vocab.lexicon import WordsErased

# A daily or a duel must answer everyone alike. Its positions are small enough never to take this.
PROOF_SECONDS = 20


@dataclass(frozen=True)
class Hangman(Match):
    """A match that is one game against one house."""

    game: Game

    @property
    def ranked(self) -> bool:
        """Says whether a win earns points."""
        return True

    @property
    def language(self) -> Language:
        return self.game.lexicon.language

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def decided(self) -> bool:
        return self.game.cornered and not self.over

    @property
    def outcome(self) -> Game | None:
        return self.game if self.game.won or self.over else None

    @property
    def to_review(self) -> list[Game]:
        return [self.game]

    def played(self, turn: Turn) -> Self:
        return replace(self, game=self.game.after(turn.move))

    def clock_turn(self) -> Turn:
        if self.decided:  # nothing is left to lose, and the points are waiting
            return Turn(Move(Act.STOP), self.changed_at + PAUSE_AFTER)
        return super().clock_turn()

    def final_scores(self) -> list[Score]:
        game, shares = self.game, points.shares(self.game)
        if self.ranked and game.won:
            bonuses = points.bonuses(game)
            return [
                Score(player, True, share, game.over_par, game.word, bonuses.get(player, 0))
                for player, share in shares.items()
            ]
        return [Score(player, game.won) for player in shares]

    def saved(self) -> Saved:
        return save_game(self.game)


def with_answer(game: Game, guess: str, player: int, seconds: float) -> Move | SlowMove:
    """Returns a guess that `Game.check` has passed, with the house's answer."""
    find = partial(_answer, game, guess, player)
    return SlowMove(game.lexicon, find, seconds) if houses.must_search(game, guess) else find()


def _answer(
    game: Game, guess: str, player: int, solver: Solver | None = None, budget: Budget | None = None
) -> Move:
    return replace(houses.answer(game, guess, solver, budget), player=player)


def save_game(game: Game, **more: object) -> Saved:
    return Saved(game.lexicon, asdict(game.opening) | more)


def restore_game(saved: Saved) -> Game:
    if saved.lexicon is None:
        raise WordsErased
    data = saved.opening
    opening = Opening(
        house=House(data["house"]),
        lives=data["lives"],
        par=Par(*data["par"]),
        draw=data["draw"],
        secret=data["secret"],
        given=tuple((letter, shown) for letter, shown in data["given"]),
        ruled_out=tuple(data["ruled_out"]),
    )
    return Game.begin(saved.lexicon, opening)
