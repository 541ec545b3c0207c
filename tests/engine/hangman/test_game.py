from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misfortune.errors import FreeGuess
from misfortune.hangman import houses
from misfortune.hangman.families import positions
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune.moves import Act, Move
from misfortune.vocab.lexicon import lexicons
from misfortune_bot.locales import hangman as verdict
from tests.engine.deals import deal, held, play, word_lists
from tests.refusals import refused

TRAP = "abd acd abe ace dde ded edd ede eed"


def test_the_house_keeps_the_largest_family_and_a_miss_costs_a_life():
    game = play(deal(), "e")
    assert (held(game), game.pattern, game.lives) == ({"ally", "cool", "good"}, "----", 4)
    game = play(game, "o")
    assert (held(game), game.pattern, game.lives) == ({"cool", "good"}, "-oo-", 4)


def test_of_equal_families_it_keeps_the_one_that_shows_least():
    assert play(deal("aab baa bab bba"), "a").pattern == "-a-"


def test_one_word_and_a_life_corner_the_house_and_the_rest_is_free():
    game = play(deal(lives=3), "e", "o", "c")
    assert game.cornered and game.won and not game.over
    game = play(game, "x", "y", "g", "d")
    assert (game.lives, game.pattern, game.over) == (1, "good", True)


def test_giving_up_on_a_cornered_house_is_still_the_win():
    assert play(deal(), "e", "o", "c").after(Move(Act.STOP)).won
    assert not play(deal(), "e", "o").after(Move(Act.STOP)).won


def test_the_last_life_loses_even_if_it_leaves_one_word():
    game = play(deal(lives=2), "e", "o", "c")
    assert game.over and game.one_life_short and not game.won


def test_the_house_names_a_word_of_the_most_familiar_tier_that_has_one():
    lexicon = lexicons(["ace"], ["bid", "dip"], ["fib"])[3]
    games = [houses.deal(lexicon, House.LARGEST, 1, Par(0, 3), Random(n)) for n in range(20)]
    assert {play(game, "a").word for game in games} == {"bid", "dip"}


@pytest.mark.parametrize("text", ["e", "E!", "7", "", "ñ", "hope", "zzzz", "cooler", "ally"])
def test_what_is_no_new_guess_is_free(text):
    with pytest.raises(FreeGuess):
        play(deal(), "e", "ally").check(text)


def test_a_word_is_dodged_until_it_is_the_last():
    game = play(deal(), "e", "o", "COOL")
    assert (held(game), game.lives, game.cornered) == ({"good"}, 3, True)
    assert play(game, "good").uncovered


def test_chat_is_a_word_guess_only_once_half_the_letters_show():
    early, late = play(deal(), "e"), play(deal(), "e", "o")
    assert not early.hears("cool") and late.hears("Cool!")
    assert not late.hears("hope") and not late.hears("cool good") and early.hears("E.")


def test_the_fair_house_keeps_its_word_and_is_never_cornered():
    game = deal(house=House.FAIR, lives=None)
    secret = game.opening.secret
    nearly = play(game, *(word for word in sorted(held(game) - {secret})[:7]))
    assert (game.lives, nearly.lives, nearly.word) == (8, 1, secret)
    assert play(nearly, secret).won and play(game, *set(secret)).won
    assert not deal("only", house=House.FAIR).won


def test_a_game_never_starts_already_won():
    game = deal("only")
    assert not game.won and play(game, *"only").uncovered


def test_misses_that_cost_nothing_are_told_apart():
    game = play(deal(), "e", "o", "c", "x")
    assert (game.misses, game.missed, game.free_misses) == (2, ["e", "c"], ["x"])


def test_two_lives_beat_the_largest_house_but_not_the_perfect_one():
    def can_win(game):
        letters = [letter for letter in "abcde" if letter not in game.answers]
        return game.won or (not game.over and any(can_win(play(game, x)) for x in letters))

    assert can_win(deal(TRAP, 2))
    assert not can_win(deal(TRAP, 2, House.PERFECT))
    assert can_win(deal(TRAP, 3, House.PERFECT))


@given(word_lists, st.sampled_from(House), st.integers(1, 6), st.data())
def test_no_house_ever_contradicts_what_it_has_shown(words, house, lives, data):
    game = deal(words, lives, house)
    for text in data.draw(st.lists(st.sampled_from([*"abcdñ", *sorted(words)]), max_size=10)):
        try:
            game = play(game, text)
        except FreeGuess:
            continue
        fitting = {
            word
            for word in words
            if all(
                positions(word, guess) == shown
                if len(guess) == 1
                else (word == guess) == bool(shown)
                for guess, shown in game.answers.items()
            )
        }
        assert held(game) == fitting and game.word in fitting
        assert all(
            shown in ("-", letter) for shown, letter in zip(game.pattern, game.word, strict=True)
        )
    assert game.rewound(len(game.guesses)) == game


def test_default_lives_follow_par():
    assert [Par(n, n).fair_lives for n in (0, 2, 3, 9)] == [1, 3, 5, 13]
    assert Par(4, 6).fair_lives == 9
    assert deal(TRAP, None, spare=0).lives == 3


def test_recent_words_are_ruled_out_but_most_words_stay():
    game = deal(recent=["cool", "cool", "absent", "good", "ally"])
    assert game.opening.ruled_out == ("cool", "good") and game.words_left == 7
    with refused("ruled out", FreeGuess):
        game.check("cool")
    assert deal(house=House.PERFECT, recent=["cool"]).words_left == 9


def test_an_impossible_length_says_which_exist():
    with refused("words of 2 to 4, 6 and 7 letters"):
        houses.of_length(dict.fromkeys([2, 3, 4, 6, 7]), 5)


@pytest.mark.parametrize(
    ("par", "expected"),
    [
        (Par(1, 1), "Cornered in 2 misses, 1 over par"),
        (Par(2, 2), "Cornered in 2 misses, level par"),
        (Par(4, 4), "Cornered in 2 misses, 2 under par"),
        (Par(2, 4), "Cornered in 2 misses, against a par of 2-4"),
    ],
)
def test_a_win_is_scored_as_in_golf(par, expected):
    game = play(deal(), "e", "o", "c")
    assert verdict.score(replace(game, opening=replace(game.opening, par=par))) == expected


def test_a_loser_is_told_whether_it_could_have_been_won():
    assert "It could have been won" in verdict.was_winnable(deal(TRAP, 3))
    assert "With 2 lives, even best play may lose" in verdict.was_winnable(
        deal(TRAP, 2, House.PERFECT)
    )
    assert "never changed" in verdict.was_winnable(deal(TRAP, 2, House.FAIR))
    assert verdict.warning(deal(TRAP, 2)) and not verdict.warning(deal(TRAP, 3))
