"""The tables turned: the player is the house, and may cheat; the bot guesses."""

from dataclasses import dataclass, replace

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.hangman.families import narrow
from misfortune.hangman.game import Game, House, Opening
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.moves import Act, Move
from misfortune.words.lexicon import Lexicon

MAX_LENGTH = 25  # as many positions as one menu can offer


@dataclass(frozen=True)
class Reverse:
    game: Game  # the bot's side of it
    asking: str  # the letter that waits for an answer; empty once the bot has its word
    dead_end: int | None = None  # an answer to that letter which no word fits
    question: int = 0  # counts the moves, so that an answer can say which board it is for

    @classmethod
    def deal(cls, lexicon: Lexicon, par: Par, solver: Solver, budget: Budget) -> "Reverse":
        if lexicon.length > MAX_LENGTH:
            raise MisfortuneError(f"Think of a word of at most {MAX_LENGTH} letters.")
        # Par assumes the worst of the player, so the bot treats them as a perfect house.
        game = Game.begin(lexicon, Opening(House.PERFECT, par.high + 1, par))
        return cls(game, _next_letter(game, solver, budget))

    def answer(self, shown: int, solver: Solver, budget: Budget) -> Move:
        """The player's answer, as a move that also holds the bot's next letter."""
        told = self.after(Move(Act.ANSWER, shown=shown))
        letter = "" if told.dead_end is not None else _next_letter(told.game, solver, budget)
        return Move(Act.ANSWER, guess=letter, shown=shown)

    def after(self, move: Move) -> "Reverse":
        return replace(self._changed(move), question=self.question + 1)

    def _changed(self, move: Move) -> "Reverse":
        game = self.game
        if move.act is Act.STOP:
            return replace(self, game=game.after(move))
        if move.act is Act.TAKE_BACK:
            if self.dead_end is not None:
                return replace(self, dead_end=None)
            return Reverse(game.rewound(len(game.guesses) - 1), game.guesses[-1].guess)
        if not narrow(game.lexicon, game.words, self.asking, move.shown):
            return replace(self, dead_end=move.shown)
        return Reverse(game.after(Move(Act.GUESS, guess=self.asking, shown=move.shown)), move.guess)

    @property
    def can_take_back(self) -> bool:
        return self.dead_end is not None or bool(self.game.guesses)

    @property
    def over(self) -> bool:
        """Naming the word does not end it: the player may yet take an answer back."""
        return self.game.stopped or not self.game.lives


def _next_letter(game: Game, solver: Solver, budget: Budget) -> str:
    return "" if game.words_left == 1 else solver.best_letter(game.words, budget).letter
