"""A grid and its words as they were read, and how those may run when no one has said."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids.grid import Cell, Grid
from misfortune.grids.pictured import PictureReading
from misfortune.grids.solution import Options, Solution, solve, solve_in
from misfortune.words.dictionary import Dictionary
from misfortune.words.language import Language
from misfortune.words.wordlist import SHORT_LIST, Some, WordList

UNNAMED = ""  # in place of a mode
MAX_BOARD = 6  # No Boggle or Word Hunt board has a longer side.
MIN_BOGGLE_WORD = 3


class Reading(NamedTuple):
    name: str  # of the grid's file
    grid: Grid
    words: WordList | None = None  # None if the puzzle came with no list
    classic: bool = False  # The grid is in the classic format.
    left_out: Some = Some()  # lines of the grid's file
    encoding: str = ""  # of the grid's file, if it is not Unicode
    seen: PictureReading | None = None  # if it was read from a picture

    @property
    def doubts(self) -> tuple[Cell, ...]:
        return self.seen.doubts if self.seen else ()


class Missed(NamedTuple):
    """Another mode finds this many of the words that were not found."""

    mode: str
    words: int


def solve_puzzle(
    reading: Reading, options: Options, bundled: Callable[[Language], Dictionary], budget: Budget
) -> Solution:
    """Solves it with its own words or else the bundled ones, in the mode named or that fits."""
    grid, listed = reading.grid, reading.words
    short = listed and len(listed.words) <= SHORT_LIST
    fitting = "rows" if reading.classic else "boggle" if _is_board(grid) and not short else "all"
    chosen = options._replace(mode=options.mode or fitting)
    if not listed:
        solution = solve_in(grid, bundled(options.language), chosen, budget)
        least = MIN_BOGGLE_WORD if chosen.mode == "boggle" else 1
        return replace(solution, finds=[f for f in solution.finds if len(f.word) >= least])
    solution = solve(grid, listed.words, chosen, budget)
    if not (options.mode or reading.classic) and (other := missed(solution, budget)):
        solution = solve(grid, listed.words, chosen._replace(mode=other.mode), budget)
    return replace(solution, spellings=listed.spellings)


def missed(solution: Solution, budget: Budget) -> Missed | None:
    """Looks for a short list's missing words in the next mode that is more free."""
    grid = solution.grid
    mode = {"rows": "all", "all": "boggle" if _is_board(grid) else None}.get(solution.options.mode)
    if not mode or not solution.not_found:
        return None
    try:
        other = solve(grid, solution.not_found, solution.options._replace(mode=mode), budget)
    except MisfortuneError:  # It is only advice, and must not cost the answer.
        return None
    return Missed(mode, len(other.points)) if other.points else None


def lying_in(grid: Grid, words: Sequence[str], budget: Budget) -> set[str]:
    """Returns those of the sorted words that the freest mode for this grid finds."""
    return set(solve(grid, words, Options("boggle" if _is_board(grid) else "all"), budget).points)


def _is_board(grid: Grid) -> bool:
    return max(grid.height, grid.width) <= MAX_BOARD
