"""A grid and its words as they were read, and how those may run when no one has said."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids.games import evident, fitting
from misfortune.grids.grid import Cell, Grid
from misfortune.grids.pictured import PictureReading
from misfortune.grids.solution import TOP, Options, Solution, solve, solve_in
from misfortune.vocab.dictionary import Dictionary
from misfortune.vocab.language import Language
from misfortune.vocab.wordlist import SHORT_LIST, Some, WordList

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
    reading: Reading,
    options: Options,
    bundled: Callable[[Language], Dictionary],
    budget: Budget,
    among: Container[str] | None = None,
    top: int = TOP,
) -> Solution:
    """Solves it with its own words or else the bundled ones, in the mode named or that fits."""
    grid, listed = reading.grid, reading.words
    if not options.game and options.mode in (UNNAMED, "boggle"):
        options = options.choosing(game) if (game := evident(grid, options.language)) else options
    is_board = _is_board(grid) or (not listed and "strands" in fitting(grid))
    bends = is_board and not (listed and len(listed.words) <= SHORT_LIST)
    usual = "rows" if reading.classic else "boggle" if bends else "all"
    chosen = options._replace(mode=options.mode or usual)
    words = Dictionary.of(listed.words, options.language) if listed else bundled(options.language)
    solution = solve_in(grid, words, chosen, budget, among, top)
    if not listed:
        least = MIN_BOGGLE_WORD if chosen.mode == "boggle" and not options.rules.boards else 1
        return replace(solution, finds=[f for f in solution.finds if len(f.word) >= least])
    if not (options.mode or reading.classic) and (other := missed(solution, budget)):
        solution = solve_in(grid, words, chosen._replace(mode=other.mode), budget, among, top)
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
