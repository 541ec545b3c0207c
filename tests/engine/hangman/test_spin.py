from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.hangman.game import House
from misfortune.hangman.rounds import BadRounds, deal_rounds
from misfortune.hangman.solver import Solver
from misfortune.hangman.spin import RECENT, spin
from misfortune.vocab.lexicon import lexicons
from misfortune_bot.bundled import bundled
from tests.engine.deals import NINE, held, lexicon_of

COMMON = bundled("common")


@pytest.mark.parametrize("seed", range(6))
def test_a_spin_has_a_free_letter_or_two_and_its_own_exact_par(seed):
    lexicon, rng = COMMON[6 + seed % 3], Random(seed)
    recent = rng.sample(list(lexicon.spell(lexicon.everything)), RECENT)
    spun = spin(Solver(lexicon), recent, rng, Budget())
    game = spun.deal(House.LARGEST, None, rng)

    assert len(game.answers) in (1, 2) and any(game.answers.values())
    assert held(game) == set(lexicon.spell(spun.words)) and held(game).isdisjoint(recent)
    alone = lexicon_of(held(game))
    assert game.opening.par == Solver(alone).par(alone.everything, Budget())
    assert game.opening.par.exact and game.lives == game.opening.par.fair_lives
    assert spun.deal(House.FAIR, None, rng).word in held(game)


def test_a_small_list_has_no_spin():
    assert spin(Solver(lexicon_of(NINE)), [], Random(0), Budget()) is None


def test_a_nights_spins_vary_in_length_and_share_no_word():
    rounds = deal_rounds([COMMON[7], COMMON[8], COMMON[12]], 6, [], Random(0), Budget())
    assert sorted(game.lexicon.length for game in rounds) == [7, 7, 7, 8, 8, 8]
    words = [word for game in rounds for word in held(game)]
    assert len(words) == len(set(words)) >= 60
    for game in rounds:
        assert game.lexicon.alphabet == COMMON[7].alphabet
        assert game.opening.par == Solver(game.lexicon).par(game.words, Budget())


def test_a_small_list_deals_each_entry_once_and_the_longest_unseen_first():
    by_length = list(lexicons([*NINE.split(), "cat"], clues={"good": "not bad"}).values())

    def dealt(asked, *recent):
        return deal_rounds(by_length, asked, recent, Random(0), Budget())

    for asked in None, 30:
        assert sorted(game.word for game in dealt(asked)) == sorted([*NINE.split(), "cat"])
    assert {game.word: game.headword.clue for game in dealt(None)}["good"] == "not bad"
    assert [game.word for game in dealt(3, *NINE.split())] == ["cat", "ibex", "hope"]
    for asked in 0, 51:
        with pytest.raises(BadRounds):
            dealt(asked)
