from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.games.hunt import (
    HUNT_SECONDS,
    RICH,
    Hunt,
    HuntGrid,
    OthersAreHunting,
    Verdict,
    rich_grid,
)
from misfortune.games.match import Score, Turn
from misfortune.grids.grid import Grid
from misfortune.grids.search import search
from misfortune.vocab.language import ENGLISH, LISTS
from misfortune.vocab.wordlist import Dictionary
from misfortune_data import words
from tests.engine.deals import ALICE, BOB, NOON, START, by, guessed, made

HUNT = Hunt(
    START,
    HuntGrid.of(
        Grid.of(["ca", "tb"]),
        Dictionary.of(["at", "bat", "cab", "cat", "dog"]),
        ["bat", "cab"],
        Budget(),
    ),
)


@pytest.mark.parametrize("seed", range(5))
def test_a_grid_is_rich_in_common_words_and_spells_no_blocked_one(seed):
    common = sorted(word for tier in words.tiers("en", LISTS["common"]) for word in tier)
    blocked = sorted(words.blocked("en"))
    grid, held, best, good, _ = HuntGrid.of(
        rich_grid(common, blocked, Random(seed), Budget()),
        Dictionary.of(words.grid_words("en")),
        set(common),
        Budget(),
    )

    assert len(set(held.split()) & set(common)) >= RICH
    assert set(good) <= set(held.split()) & set(common)
    assert not search(grid, blocked, "boggle", Budget())
    assert ENGLISH.points(grid.spell(best)) == max(map(ENGLISH.points, held.split()))


def test_each_word_of_a_message_gets_its_verdict():
    text = "Bat, cat at act dog"
    hunt = guessed(HUNT, "Cat!")
    hunt = hunt.after(Turn(hunt.guess(by(BOB), text), NOON, event_id=101))
    assert list(hunt.verdicts(101, text).values()) == [
        Verdict.FOUND,
        Verdict.TAKEN,
        Verdict.TOO_SHORT,
        Verdict.UNKNOWN,
        Verdict.NOT_IN_GRID,
    ]
    assert hunt.after(hunt.deadline).verdicts(102, "cab") == {"cab": Verdict.LATE}
    assert (hunt.missed, hunt.guess(by(BOB), "cat dog")) == (["cab"], None)


def test_chat_counts_only_if_half_of_it_is_finds():
    assert HUNT.hears("cat dog") and not HUNT.hears("feed my cat") and not HUNT.hears("?")
    assert guessed(HUNT, "cat bat cat").standings == {ALICE: 10}


def test_a_tie_is_a_draw_as_in_a_duel():
    hunt = guessed(guessed(HUNT, "cat"), "bat", player=BOB)
    assert hunt.after(hunt.deadline).scores == [
        Score(each, False, 5, drew=True) for each in (ALICE, BOB)
    ]


def test_a_hunt_scores_only_if_the_clock_ends_it():
    hunt = guessed(guessed(HUNT, "cat", "cab"), "bat", player=BOB)
    assert hunt.deadline.at == NOON + HUNT_SECONDS
    assert hunt.after(hunt.deadline).scores == [Score(ALICE, True, 12), Score(BOB, False, 5)]
    assert made(hunt, hunt.stop(by(BOB, moderator=True))).scores == []
    with pytest.raises(OthersAreHunting):
        hunt.stop(by(ALICE))
