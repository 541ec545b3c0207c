from itertools import product

import pytest

from misfortune.hangman.game import House
from misfortune.hangman.points import Handicap, bonuses, handicap, shares, worth
from misfortune.moves import Act, Move
from tests.engine.deals import deal, play

# Each of a, c, e and g halves these sixteen words, and misses.
CUBE = ["".join(letters) for letters in product("ab", "cd", "ef", "gh")]


def test_a_harder_game_and_fewer_misses_are_worth_more():
    assert (worth(9, 9), worth(9, 11), worth(9, 7), worth(3, 3)) == (67, 47, 87, 49)


def test_a_short_game_at_par_is_worth_more_than_a_long_one_played_badly():
    assert all(worth(0, 0) > worth(par, par + par // 3) for par in range(9, 26, 3))


def test_naming_a_cornered_word_pays_for_each_letter_still_hidden():
    cornered = play(deal(CUBE, None), *"aceg")
    assert bonuses(play(cornered, "bdfh", player=3)) == {3: 30}
    assert bonuses(play(cornered, "b", "bdfh")) == {1: 25}
    assert bonuses(play(cornered, *"bdfh")) == bonuses(cornered) == {}
    assert bonuses(play(deal(CUBE, None), *"ace", "bdfg")) == {}  # That one was dodged.


def test_guessers_share_by_how_far_they_narrowed_the_words():
    game = play(play(deal(CUBE, None), "a", "c", "e", player=1), "g", player=2)
    assert shares(play(game, "bdfh", player=3)) == {1: 39, 2: 13, 3: 0}


def test_a_lost_game_is_worth_nothing():
    assert shares(play(deal(CUBE, 2), "a", "c")) == {1: 0}


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (play(deal(CUBE, None), *"aceg"), None),
        (deal(CUBE, 7), Handicap.EXTRA_LIVES),
        (deal(CUBE, 3, House.FAIR), Handicap.FAIR_HOUSE),
        (deal(CUBE, None).after(Move(Act.HINT)), Handicap.HINT),
        (play(deal(CUBE[:8], None), *"cegadf"), Handicap.TOO_QUICK),
    ],
)
def test_what_makes_a_game_unranked(game, why):
    assert handicap(game) == why
