"""What workers run to make a hunt's grid, and to draw it."""

from random import Random

from misfortune.budget import Budget
from misfortune.games.hunt import HuntGrid
from misfortune.grids.grid import Grid, Path
from misfortune.grids.rich import rich_grid
from misfortune.words.language import LISTS
from misfortune_bot.media import tiles
from misfortune_data import words


def deal(budget: Budget) -> HuntGrid:
    common = sorted(word for tier in words.tiers(LISTS["common"]) for word in tier)
    grid = rich_grid(common, sorted(words.blocked()), Random(), budget)
    return HuntGrid.of(grid, words.grid_words(), set(common), budget)


def draw(grid: Grid, path: Path, _budget: Budget) -> bytes:
    return tiles.draw(grid, path)
