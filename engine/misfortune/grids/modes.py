"""Which puzzle a grid is, when no one has said, and so how its words may run."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids.grid import Grid
from misfortune.grids.reading import Reading
from misfortune.grids.solution import SHORT_LIST, Options, Solution, solve, solve_in
from misfortune.words.dictionary import Dictionary
from misfortune.words.language import Language

UNNAMED = ""  # in place of a mode
MAX_BOARD = 6  # No Boggle or Word Hunt board has a longer side.
MIN_BOGGLE_WORD = 3


class Missed(NamedTuple):
    """Another mode finds this many of the words that were not found."""

    mode: str
    words: int


def fitting_mode(reading: Reading) -> str:
    if reading.classic:
        return "rows"
    has_own_list = reading.words and len(reading.words.words) <= SHORT_LIST
    return "boggle" if _is_board(reading.grid) and not has_own_list else "all"


def solve_puzzle(
    reading: Reading, options: Options, bundled: Callable[[Language], Dictionary], budget: Budget
) -> Solution:
    """Solves it with its own words or else the bundled ones, in the mode named or that fits."""
    options = options._replace(mode=options.mode or fitting_mode(reading))
    if reading.words:
        return solve(reading.grid, reading.words.words, options, budget)
    solution = solve_in(reading.grid, bundled(options.language), options, budget)
    if options.mode == "boggle":
        finds = [find for find in solution.finds if len(find.word) >= MIN_BOGGLE_WORD]
        return replace(solution, finds=finds)
    return solution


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


def _is_board(grid: Grid) -> bool:
    return max(grid.height, grid.width) <= MAX_BOARD
