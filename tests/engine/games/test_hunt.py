from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.games.hunt import TO_HUNT, AlreadyFound, Hunt, HuntGrid, NotInGrid
from misfortune.games.match import Score
from misfortune.grids.grid import Grid
from misfortune.grids.rich import RICH, rich_grid
from misfortune.grids.search import search
from misfortune.words.language import ENGLISH, LISTS
from misfortune_data import words
from tests.engine.deals import ALICE, BOB, NOON, START, by, guessed, made

HUNT = Hunt(START, HuntGrid.of(Grid.of(["ca", "tb"]), ["at", "bat", "cab", "cat", "dog"], Budget()))


@pytest.mark.parametrize("seed", range(5))
def test_a_grid_is_rich_in_common_words_and_spells_no_blocked_one(seed):
    common = sorted(word for tier in words.tiers(LISTS["common"]) for word in tier)
    blocked = sorted(words.blocked())
    grid, held, best = HuntGrid.of(
        rich_grid(common, blocked, Random(seed), Budget()), words.grid_words(), Budget()
    )

    assert len(set(held.split()) & set(common)) >= RICH
    assert not search(grid, blocked, "boggle", Budget())
    assert ENGLISH.points(grid.spell(best)) == max(map(ENGLISH.points, held.split()))


def test_only_a_new_word_of_the_grid_is_a_find():
    hunt = guessed(HUNT, "Cat!")
    assert hunt.total == 3 and hunt.hears("bat") and not hunt.hears("cat")
    for error, word in (AlreadyFound, "cat"), (NotInGrid, "dog"), (NotInGrid, "at"):
        with pytest.raises(error):
            hunt.guess(by(BOB), word)


def test_a_hunt_scores_only_if_the_clock_ends_it():
    hunt = guessed(guessed(HUNT, "cat", "cab"), "bat", player=BOB)
    assert hunt.deadline.at == NOON + TO_HUNT
    assert hunt.after(hunt.deadline).scores == [Score(ALICE, True, 3), Score(BOB, False, 2)]
    assert made(hunt, hunt.stop(by(ALICE))).scores == []
