from itertools import count
from pathlib import Path
from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver, splits
from misfortune.hangman.solver.proofs import parse_book
from misfortune.vocab.language import ENGLISH, LISTS, PLAYABLE
from misfortune_bot.bundled import bundled, known_par, solver_for
from misfortune_data import book
from tests.engine.deals import lexicon_of

each_language = pytest.mark.parametrize("language", PLAYABLE.values(), ids=PLAYABLE)


@each_language
def test_every_length_of_every_list_has_a_book_and_none_is_stale(language):
    wanted = {
        book.path(language.code, lexicon.digest)
        for name in LISTS
        for lexicon in bundled(name, language).values()
    }

    assert set(book.folder(language.code).iterdir()) == wanted, "Run data/build_language.py."


@each_language
@pytest.mark.parametrize("name", LISTS)
def test_every_opening_is_exact_and_has_a_letter_with_no_search(name, language):
    for lexicon in bundled(name, language).values():
        par, solver = known_par(lexicon), solver_for(lexicon)
        assert par.exact
        if len(lexicon) > 1:
            advice = solver.best_letter(lexicon.everything, Budget(0))
            assert advice.par == par
            assert splits(lexicon, lexicon.everything, advice.letter)


@each_language
@pytest.mark.parametrize("name", LISTS)
def test_the_books_agree_with_a_solver_that_has_none(name, language):
    settled = 0
    for lexicon in bundled(name, language).values():
        proofs = sorted(parse_book(lexicon, book.read(language.code, lexicon.digest)).items())
        solver = Solver(lexicon)
        for words, proof in Random(0).sample(proofs, min(2, len(proofs))):
            par = solver.par(words, Budget(1500, count().__next__))
            assert proof.low <= par.high and par.low <= proof.high
            settled += par.exact
    assert settled > 5


def test_the_book_serves_an_opening_with_words_ruled_out():
    lexicon = bundled("common", ENGLISH)[5]
    ruled_out = sum(1 << number for number in Random(0).sample(range(len(lexicon)), 36))
    solver_for.cache_clear()

    advice = solver_for(lexicon).best_letter(lexicon.everything ^ ruled_out, Budget(0))

    opening = solver_for(lexicon).best_letter(lexicon.everything, Budget(0))
    assert (advice.letter, advice.par.high) == (opening.letter, opening.par.high)


def test_a_list_with_no_book_gets_safe_bounds():
    assert known_par(lexicon_of("bat cat hat")) == Par(0, 2)
    assert known_par(lexicon_of("aab aba abb baa bab bba")) == Par(0, 1)


@each_language
@pytest.mark.parametrize("name", LISTS)
def test_the_docs_table_has_the_books_pars(name, language):
    lexicons = bundled(name, language)
    pars = " | ".join(str(known_par(lexicons[n])) if n in lexicons else "" for n in range(3, 17))
    page = "docs/par.md" if language is ENGLISH else "data/README.md"

    assert f"| `{name}` | {pars} |" in (Path(__file__).parents[2] / page).read_text("utf-8")
