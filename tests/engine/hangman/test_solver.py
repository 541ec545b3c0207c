import os
from itertools import count
from pathlib import Path
from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.hangman import houses
from misfortune.hangman.board import Board
from misfortune.hangman.families import families
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver, search
from misfortune.hangman.solver.proofs import book_text, parse_book
from misfortune.vocab.language import ENGLISH
from misfortune.vocab.lexicon import lexicons
from misfortune_bot.bundled import bundled
from tests.engine.deals import deal, held, lexicon_of, play
from tests.engine.hangman import minimax

TRAP = "abd acd abe ace dde ded edd ede eed"


def steps(limit):
    """A budget that runs out at the same point on every machine."""
    return Budget(limit, count().__next__)


def as_set(lexicon, words):
    return sum(map(lexicon.find, words))


@pytest.fixture(params=["as shipped", "every short cut", "a full memory"])
def memory(request, monkeypatch):
    """Brings the paths that are meant for long lists and full memories within reach."""
    if request.param == "as shipped":
        return search.MEMORY
    limits = {
        "LONG_LIST": 6,
        "SPARSE": 2,
        "TINY": 2,
        "EXCERPTS_KEPT": 1,
        "PATIENCE": 0,
        "LOOKALIKES_AFTER": 0,
    }
    for name, value in limits.items():
        monkeypatch.setattr(search, name, value)
    return 8 * search.ENTRY_BYTES if request.param == "a full memory" else search.MEMORY


def test_the_solver_agrees_with_unpruned_minimax(memory):
    pars = set()
    for seed in range(150):
        everything = minimax.small_list(seed)
        lexicon, rng = lexicon_of(everything), Random(seed)
        solver = Solver(lexicon, memory=memory)
        # One solver is asked about overlapping sets, so that it has something to misremember.
        subsets = [rng.sample(sorted(everything), max(2, len(everything) - n)) for n in (4, 0, 2)]
        for words in map(frozenset, subsets):
            position, par = as_set(lexicon, words), minimax.par(words)
            pars.add(par)

            for letter in rng.sample(lexicon.alphabet, 2):
                split = minimax.split(words, letter)
                shown = max(
                    split, key=lambda m: (minimax.par(split[m]) + (not m), len(split[m]), -m)
                )
                hardest = shown, as_set(lexicon, split[shown])
                assert solver.hardest_family(position, letter, Budget()) == (hardest, True)

            best = [x for x in minimax.splitting(words) if minimax.cost(words, x) == par]
            best.sort(
                key=lambda x: (sum(x not in word for word in words), lexicon.alphabet.index(x))
            )
            assert solver.best_letter(position, Budget()) == (best[0], Par(par, par)), seed

            for guess in (*lexicon.alphabet, min(words)):
                extra = minimax.cost(words, guess) - par
                assert solver.gives_away(position, guess, Par(par, par), Budget()) == (extra, extra)
    assert pars >= set(range(7))


def test_what_is_said_when_time_runs_out_is_true(memory):
    inexact = unproved = 0
    for seed in range(150):
        words = minimax.small_list(seed)
        lexicon, true_par = lexicon_of(words), minimax.par(words)
        solver = Solver(lexicon, memory=memory)
        for limit in (0, 5, 12, 30):
            guess = lexicon.alphabet[limit % len(lexicon.alphabet)]
            family, proved = solver.hardest_family(lexicon.everything, guess, steps(limit))
            assert family in families(lexicon, lexicon.everything, guess)
            if proved:
                assert (
                    family == Solver(lexicon).hardest_family(lexicon.everything, guess, Budget())[0]
                )

            letter, par = solver.best_letter(lexicon.everything, steps(limit))
            assert par.low <= true_par <= par.high
            assert letter in minimax.splitting(words)
            assert minimax.cost(words, letter) <= par.high

            extra = solver.gives_away(lexicon.everything, guess, par, steps(limit))
            assert extra.low <= minimax.cost(words, guess) - true_par <= extra.high
            inexact += not par.exact
            unproved += not proved
    assert inexact > 100 and unproved > 50


def test_a_core_is_too_hard_by_itself(memory):
    smaller = 0
    for seed in range(150):
        words = minimax.small_list(seed)
        lexicon = lexicon_of(words)
        solver = Solver(lexicon, memory=memory)
        for misses in range(minimax.par(words)):
            core = frozenset(
                lexicon.spell(solver.search.core(lexicon.everything, misses, Budget()))
            )
            assert minimax.par(core) > misses
            smaller += core < words
    assert smaller > 150


def test_the_quick_bound_is_the_worst_game_of_the_commonest_letters():
    loose = 0
    for seed in range(150):
        words = minimax.small_list(seed)
        lexicon = lexicon_of(words)
        solver, worst = Solver(lexicon), minimax.worst_game(words, lexicon.alphabet)

        low, high = solver.quick_par(lexicon.everything, Budget())
        assert low <= minimax.par(words) <= high == worst
        letter, par = solver.best_letter(lexicon.everything, Budget(0))
        assert minimax.cost(words, letter) <= par.high == worst
        loose += worst > minimax.par(words)
    assert loose > 2


def test_the_largest_family_is_not_always_the_hardest():
    lexicon = lexicon_of(TRAP)

    family, _ = Solver(lexicon).hardest_family(lexicon.everything, "a", Budget())

    assert set(lexicon.spell(family.words)) == {"abd", "acd", "abe", "ace"}
    assert houses.largest(lexicon, lexicon.everything, "a") != family


def test_one_word_has_par_0():
    assert Solver(lexicon_of("cat")).par(1, Budget(0)) == Par(0, 0)


def test_a_hundred_lookalikes_are_solved_in_a_few_steps():
    lexicon = lexicon_of([chr(0x4E00 + n) + "z" for n in range(99)])

    assert Solver(lexicon).par(lexicon.everything, steps(1000)) == Par(98, 98)
    assert Solver(lexicon).quick_par(lexicon.everything, Budget()) == Par(98, 98)


def test_memory_is_bounded():
    lexicon = bundled("easy", ENGLISH)[7]
    roomy, cramped = Solver(lexicon), Solver(lexicon, memory=50 * search.ENTRY_BYTES)

    assert cramped.par(lexicon.everything, Budget()) == roomy.par(lexicon.everything, Budget())
    assert len(cramped.search.proofs) <= 50 < len(roomy.search.proofs)


def hinted(game, solver):
    while not game.over and not game.won:
        if game.words_left == 1:  # only the fair house plays on
            return play(game, game.word)
        game = play(game, solver.best_letter(game.words, Budget()).letter)
    return game


@pytest.mark.parametrize("house", House)
def test_the_solver_never_loses_with_one_life_more_than_par(house):
    for seed in range(100):
        words = minimax.small_list(seed)
        game = deal(words, minimax.par(words) + 1, house, seed)

        assert hinted(game, Solver(game.lexicon)).won, held(game)


def test_the_solver_never_beats_the_perfect_house_with_par_lives():
    for seed in range(100):
        words = minimax.small_list(seed)
        if par := minimax.par(words):
            game = deal(words, par, House.PERFECT)

            assert not hinted(game, Solver(game.lexicon)).won, held(game)


def test_a_book_is_read_back_as_it_was_written():
    for seed in range(50):
        lexicon = lexicon_of(minimax.small_list(seed))
        solver = Solver(lexicon)
        book = {}
        for letter in lexicon.alphabet:
            for _, words in families(lexicon, lexicon.everything, letter):
                solver.par(words, Budget())
                book[words] = solver.search.proofs.of(words)

        assert parse_book(lexicon, book_text(lexicon, book)) == book


def test_a_board_keeps_a_shown_letter_out_of_the_hidden_places():
    lexicon = lexicon_of("seen seem sees teen been")

    assert set(lexicon.spell(Board("s---", "m").words(lexicon))) == {"seen"}


@pytest.mark.skipif("MISFORTUNE_SAMPLES" not in os.environ, reason="needs the sample dictionary")
def test_the_known_pars_of_the_sample_dictionary():
    text = Path(os.environ["MISFORTUNE_SAMPLES"], "hangman", "dictionary.txt").read_text()
    by_length = lexicons(set(text.split()))
    # Lengths 6 and 7 take seconds, so the benchmark checks those.
    known = {2: 13, 3: 16, 4: 16, 5: 15, 8: 7, 9: 6, 10: 5, 20: 0}
    known |= {length: 3 - (length - 11) // 3 for length in range(11, 20)}

    for length, par in known.items():
        lexicon = by_length[length]
        assert Solver(lexicon).par(lexicon.everything, Budget()) == Par(par, par), length
