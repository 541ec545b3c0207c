from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.games.hunt import RICH, Hunt
from misfortune.grids.search import search
from misfortune.words.language import points
from misfortune_data import words


@pytest.mark.parametrize("seed", range(5))
def test_a_grid_is_rich_in_common_words_and_spells_no_blocked_one(seed):
    common = sorted(word for tier in words.tiers("common") for word in tier)
    blocked = sorted(words.blocked())
    hunt = Hunt.deal(common, words.grid_words(), blocked, Random(seed), Budget())

    assert len(set(hunt.words.split()) & set(common)) >= RICH
    assert not search(hunt.grid, blocked, "boggle", Budget())
    assert points(hunt.grid.spell(hunt.best)) == max(map(points, hunt.words.split()))
    assert hunt.total == len(hunt.words.split())
