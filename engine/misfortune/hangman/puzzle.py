"""Set positions, for the daily and for duels: a few letters played, and par known exactly."""

from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.hangman.board import Board
from misfortune.hangman.game import House, Opening
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver, splitting_letters
from misfortune.vocab.lexicon import WordSet

DIGEST_DIGITS = 8


class Puzzle(NamedTuple):
    digest: str  # the start of its lexicon's
    board: Board
    par: int

    @classmethod
    def parse(cls, line: str) -> "Puzzle":
        digest, pattern, missed, par = line.split(",")
        return cls(digest, Board(pattern, missed), int(par))

    @property
    def line(self) -> str:
        return ",".join([self.digest, *self.board, str(self.par)])

    def opening(self, draw: int) -> Opening:
        par = Par(self.par, self.par)
        return Opening(House.PERFECT, par.fair_lives, par, draw, given=self.board.answers)


def decisions(solver: Solver, words: WordSet) -> int:
    """The turns of a perfect game on which most letters that could be in the word cost a miss."""
    count, budget = 0, Budget()
    while words.bit_count() > 1:
        best, par = solver.best_letter(words, budget)
        letters = splitting_letters(solver.lexicon, words)
        poor = sum(solver.gives_away(words, letter, par, budget).low for letter in letters)
        count += 2 * poor > len(letters)
        words = solver.hardest_family(words, best, budget)[0].words
    return count
