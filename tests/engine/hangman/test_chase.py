"""What the house is said to have given up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import misfortune
from misfortune.budget import Budget
from misfortune.hangman.review import chase, dodge, hint
from misfortune.hangman.solver import Solver
from misfortune_bot.locales.hangman import dodge as told
from misfortune_bot.locales.hangman import why, words_dodged

NINE = ["ally", "beta", "cool", "deal", "else", "flew", "good", "hope", "ibex"]


@pytest.mark.parametrize("house", ["largest", "perfect"])
@given(st.sets(st.text("abcde", min_size=3, max_size=3), min_size=2, max_size=30), st.data())
def test_every_dodge_is_true_and_spoils_nothing(house, words, data):
    game = misfortune.deal(words, 3, house=house, lives=26, seed=1)
    for guess in data.draw(st.permutations([*game.lexicon.alphabet, min(words)])):
        before = set(misfortune.candidates(game))
        if game.cornered or (len(guess) > 1 and guess not in before):
            continue
        game = misfortune.guess(game, guess)
        held, last, line = set(misfortune.candidates(game)), dodge(game), told(game, str.upper)
        assert last.dropped == len(before - held) and last.hit == (guess in game.pattern)
        assert last.example in (before - held or {""}) and last == dodge(game)
        assert ("had to" in line) == all(guess in word for word in before)
        assert not any(word.upper() in line for word in held) and held.isdisjoint(chase(game))


def test_the_fair_house_dodges_nothing():
    game = misfortune.guess(misfortune.deal(NINE, 4, house="fair"), "e")
    assert dodge(game) is None and chase(game) == []


def test_a_loss_tells_the_chase_and_the_words_that_were_left():
    game = misfortune.guess(misfortune.deal(NINE, 4, lives=1), "e")
    story = words_dodged(game, str.upper)
    assert f"{dodge(game).example.upper()} and {game.word.upper()}. It also held" in story
    assert all(word in story for word in ("ALLY", "COOL", "GOOD"))


@pytest.mark.parametrize("lives", [2, 3])
def test_a_hint_says_when_the_lives_cannot_force_a_win(lives):
    game = misfortune.deal(NINE, 4, lives=lives)  # Par is 2.
    assert ("no longer" in why(hint(game, Solver(game.lexicon), Budget()))) == (lives == 2)
