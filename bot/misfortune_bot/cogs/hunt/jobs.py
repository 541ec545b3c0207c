"""What workers run to make a hunt's grid, and to draw it."""

from itertools import chain
from random import Random

from misfortune.budget import Budget
from misfortune.games.hunt import HuntGrid, rich_grid
from misfortune.grids.grid import Grid, Path
from misfortune.vocab.language import LISTS, Language
from misfortune_bot.dictionaries import dictionary
from misfortune_bot.media import tiles
from misfortune_data import words


def deal(language: Language, rng: Random, budget: Budget) -> HuntGrid:
    everyday = chain(*words.tiers(language.code, LISTS["common"]))
    common = {language.plain(word.lower()) for word in everyday}
    blocked = sorted(map(language.plain, words.blocked(language.code)))
    grid = rich_grid(sorted(common), blocked, rng, budget)
    return HuntGrid.of(grid, dictionary(language), common, budget)


def draw(grid: Grid, path: Path, language: Language, _budget: Budget) -> bytes:
    return tiles.draw(grid, path, language)
