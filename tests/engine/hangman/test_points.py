from itertools import product

import pytest

from misfortune.hangman.game import House
from misfortune.hangman.points import Handicap, handicap, shares, worth
from misfortune.moves import Act, Move
from tests.engine.deals import deal, play

# Each of a, c, e and g halves these sixteen words, and misses.
CUBE = ["".join(letters) for letters in product("ab", "cd", "ef", "gh")]


def test_a_harder_game_and_fewer_misses_are_worth_more():
    assert (worth(9, 9), worth(9, 11), worth(9, 7), worth(3, 3)) == (100, 90, 110, 40)


def test_guessers_share_by_how_far_they_narrowed_the_words():
    game = play(play(deal(CUBE, None), "a", "c", "e", player=1), "g", player=2)
    assert shares(play(game, "bdfh", player=3)) == {1: 38, 2: 12, 3: 0}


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
