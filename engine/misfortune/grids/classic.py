"""The classic format, to the byte: the listing, the `best_` file and the four errors.

None of it is ever translated.
"""

from collections.abc import Iterator

from misfortune.errors import MisfortuneError
from misfortune.grids.grid import Cell
from misfortune.grids.search import Find
from misfortune.grids.solution import Solution
from misfortune.vocab.letters import GAP, capitals

MAX_WORD = 15
MISSING, UNREADABLE, BAD_GRID, BAD_WORDS = 1, 2, 3, 4  # exit statuses
ERROR_LINES = {
    MISSING: "Error: program usage requires two files names - grid and word list",
    UNREADABLE: "Error: could not open input file",
    BAD_GRID: "Error: malformed grid file",
    BAD_WORDS: "Error: malformed words file",
}


class FormatError(MisfortuneError):
    """The puzzle could not be read. The status says which of the format's four errors this is."""

    status: int
    cause: MisfortuneError
    file: str = ""
    in_list: bool = False  # The fault is in the words, and not in the grid.


def listing(solution: Solution) -> str:
    """Returns a line for each find, and then the winner."""
    return "\n".join([*_find_lines(solution), "", verdict(solution), ""])


def verdict(solution: Solution) -> str:
    if not solution.best:
        return "No word found"
    word = solution.best.word
    return f"Best word is {_written(solution, word)} with {solution.points[word]} points"


def best_file(solution: Solution) -> str:
    records = [f"NEW best word: {_written(solution, find.word)}" for find in solution.records]
    best = solution.best or Find("", ())
    grid = solution.grid.with_letters(solution.swaps(best))
    marked = {cell: capitals(grid.spell((cell,))) for cell in best.path}
    rows = grid.with_letters(marked).rows
    between = " " if any(len(cell) > 1 for row in rows for cell in row) else ""
    return "\n".join([*records, verdict(solution), *map(between.join, rows), ""])


def _find_lines(solution: Solution) -> Iterator[str]:
    for find in solution.listed:
        word, path = find
        line = f"--- found word: {_written(solution, word)} with {solution.worth(find)} pts"
        line += f" ending at {_at(path[-1])}"
        if solution.options.mode == "all":
            line += f" starting at {_at(path[0])}"
        elif solution.options.mode == "boggle":
            line += f" along {' '.join(map(_at, path))}"
        if swaps := solution.swaps(find):
            line += f" swapping {' '.join(map(_at, swaps))}"
        yield line


def _written(solution: Solution, word: str) -> str:
    """Returns a word as it is spelt, but with no gaps, which a program would take for its end."""
    return GAP.sub("", solution.spellings[word]) if word in solution.spellings else word


def _at(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
