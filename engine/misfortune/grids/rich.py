"""Makes up a Boggle grid that is worth searching."""

from collections.abc import Sequence
from random import Random

from misfortune.budget import Budget
from misfortune.grids.grid import Grid
from misfortune.grids.search import search

SIDE = 5
RICH = 150  # common words


def rich_grid(common: Sequence[str], blocked: Sequence[str], rng: Random, budget: Budget) -> Grid:
    """Returns a grid with many common words and no blocked one. Both lists are sorted.

    It changes one letter at a time, and keeps each change that makes the grid no worse.
    """

    def count(grid: Grid, words: Sequence[str]) -> int:
        return len({find.word for find in search(grid, words, "boggle", budget)})

    letters = "".join(common)  # to draw each letter as often as words use it
    grid = Grid.of(rng.choices(letters, k=SIDE) for _ in range(SIDE))
    # Most grids spell some blocked word. A new letter on its path mends that.
    while spelt := search(grid, blocked, "boggle", budget):
        grid = grid.with_letters({rng.choice(spelt[0].path): rng.choice(letters)})
    richness = count(grid, common)
    while richness < RICH:
        other = grid.with_letters({rng.choice(list(grid.cells())): rng.choice(letters)})
        if not count(other, blocked) and (found := count(other, common)) >= richness:
            grid, richness = other, found
    return grid
