"""Reverse: the player is the house, and may cheat, while the bot guesses."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.games.hangman import restore_game, save_game
from misfortune.games.match import Attempt, Decision, Match, Saved, SlowMove, Start, Turn
from misfortune.hangman.families import narrow
from misfortune.hangman.game import Game, House, Opening
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.moves import Act, Move
from misfortune.vocab.language import Language
from misfortune.vocab.lexicon import Lexicon

MAX_LENGTH = 25  # as many positions as one menu can offer


class TooLongToReverse(MisfortuneError):
    limit: int


class NotYourWord(MisfortuneError):
    """Someone answered for the player who is thinking of the word."""


@dataclass(frozen=True)
class Reverse(Match):
    kind = "reverse"

    game: Game  # the bot's side of it
    asking: str  # the letter that waits for an answer; empty once the bot has its word
    dead_end: int | None = None  # an answer to that letter which no word fits
    question: int = 0  # counts the moves, so that an answer can say which board it is for

    @classmethod
    def deal(cls, start: Start, lexicon: Lexicon, par: Par, solver: Solver, budget: Budget) -> Self:
        if lexicon.length > MAX_LENGTH:
            raise TooLongToReverse(MAX_LENGTH)
        # Par assumes the worst of the player, so the bot treats them as a perfect house.
        game = Game.begin(lexicon, Opening(House.PERFECT, par.high + 1, par))
        return cls(start, game, _next_letter(game, solver, budget))

    @property
    def language(self) -> Language:
        return self.game.lexicon.language

    @property
    def over(self) -> bool:
        """Naming the word does not end the game: the player may yet take an answer back."""
        return self.game.stopped or not self.game.lives

    @property
    def decided(self) -> bool:
        return self.game.cornered and not self.over

    @property
    def can_take_back(self) -> bool:
        return self.dead_end is not None or bool(self.game.guesses)

    def answer(self, attempt: Attempt, question: int, shown: int) -> Decision:
        """Takes the player's answer. The move also holds the bot's next letter."""
        if not self._is_asked(attempt, question):
            return None
        move = Move(Act.ANSWER, attempt.player, shown=shown)
        told = self.played(Turn(move, attempt.at))
        if told.dead_end is not None:
            return move
        find = partial(_with_next_letter, move, told.game)
        return SlowMove(self.game.lexicon, find, PERFECT_SECONDS)

    def take_back(self, attempt: Attempt, question: int) -> Decision:
        asked = self._is_asked(attempt, question)
        return Move(Act.TAKE_BACK, attempt.player) if asked and self.can_take_back else None

    def _is_asked(self, attempt: Attempt, question: int) -> bool:
        if attempt.player != self.start.player:
            raise NotYourWord
        return question == self.question  # a double tap must not answer the next letter too

    def played(self, turn: Turn) -> Self:
        move, game = turn.move, self.game
        if move.act in (Act.PAUSE, Act.WAKE):
            return self
        changed = partial(replace, self, question=self.question + 1)
        if move.act is Act.STOP:
            return changed(game=game.after(move))
        if move.act is Act.TAKE_BACK:
            if self.dead_end is not None:
                return changed(dead_end=None)
            return changed(game=game.rewound(len(game.guesses) - 1), asking=game.guesses[-1].guess)
        if not narrow(game.lexicon, game.words, self.asking, move.shown):
            return changed(dead_end=move.shown)
        told = game.after(Move(Act.GUESS, guess=self.asking, shown=move.shown))
        return changed(game=told, asking=move.guess, dead_end=None)

    def saved(self) -> Saved:
        return save_game(self.game, asking=self.asking)

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        return cls(start, restore_game(saved), saved.opening["asking"])


def _with_next_letter(move: Move, game: Game, solver: Solver, budget: Budget) -> Move:
    return replace(move, guess=_next_letter(game, solver, budget))


def _next_letter(game: Game, solver: Solver, budget: Budget) -> str:
    return "" if game.words_left == 1 else solver.best_letter(game.words, budget).letter
