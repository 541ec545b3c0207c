from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.errors import FreeGuess
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune.hangman.review import hint, review
from misfortune.hangman.solver import Solver
from misfortune.moves import Act, Move
from misfortune.vocab.lexicon import lexicons
from misfortune_bot.locales.hangman import why
from tests.engine.deals import deal, held, play
from tests.engine.hangman import minimax


def hint_for(game, seconds=float("inf")):
    return hint(game, Solver(game.lexicon), Budget(seconds))


def test_a_hint_says_what_was_proved():
    assert why(hint_for(deal("bat cat hat dog"))) == (
        "A is in 3 of the 4 words left. "
        "With best play it leads to at most 2 misses from here. No letter does better."
    )
    assert why(hint_for(deal("tap pat"))) == (
        "P is in every word left. With best play you need not miss again."
    )


def test_a_hint_with_no_time_does_not_claim_to_be_best():
    assert why(hint_for(deal("bat cat hat dog"), 0)).endswith("at most 3 misses from here.")


def test_there_is_no_hint_once_the_game_is_won_or_over():
    for game in play(deal("cat dog"), "c"), deal().after(Move(Act.STOP)):
        with pytest.raises(FreeGuess):
            hint_for(game)


def test_hints_uncover_the_fair_houses_word_without_a_miss():
    game = play(deal("cat dog", house=House.FAIR), "c")
    misses = game.misses

    while not game.over:
        game = play(game, hint_for(game).letter)

    assert game.uncovered
    assert game.misses == misses


@pytest.mark.parametrize("house", House)
def test_a_review_agrees_with_minimax(house):
    verdicts = set()
    for seed in range(60):
        game, rng = deal(minimax.small_list(seed), 26, house, seed), Random(seed)
        while not game.over:  # past the cornering, which the review leaves out
            untried = [letter for letter in game.lexicon.alphabet if letter not in game.answers]
            game = play(game, rng.choice([*untried, min(held(game))]))

        steps = review(game, Solver(game.lexicon), Budget())

        assert steps[-1].words_after == 1 < steps[-1].words_before
        for step, (before, move, after) in zip(steps, game.history(), strict=False):
            words = frozenset(held(before))
            extra = minimax.cost(words, move.guess) - minimax.par(words)
            assert (step.move, step.gave_away) == (move, Par(extra, extra))
            assert (step.words_before, step.words_after) == (len(words), after.words_left)
            assert minimax.cost(words, step.best_letter) == minimax.par(words)
            dropped = words - held(after) - {move.guess}
            assert len(set(step.dodged) & dropped) == len(step.dodged) == min(3, len(dropped))
            verdicts.add((len(move.guess) > 1, extra))
    assert len(verdicts) == 4


def test_the_dodged_words_are_familiar_ones():
    lexicon = lexicons(["bed", "cat", "dog", "fog"], ["aer", "log", "zex"])[3]
    game = play(houses.deal(lexicon, House.LARGEST, 5, Par(0, 6), Random(0)), "e")

    (step,) = review(game, Solver(lexicon), Budget())

    assert step.dodged == ("bed",)


def test_a_review_with_no_time_still_has_every_step():
    game = play(deal(), "e", "x", "o")

    steps = review(game, Solver(game.lexicon), Budget(0))

    assert [step.words_after for step in steps] == [3, 3, 2]
    assert steps[0].gave_away == Par(0, 1)


@pytest.mark.parametrize("house", House)
def test_a_letter_that_no_word_has_is_a_miss_that_gives_one_away(house):
    game = play(deal(house=house), "z")
    [step] = review(game, Solver(game.lexicon), Budget())
    assert (game.misses, step.gave_away, step.words_after) == (1, (1, 1), 9)
