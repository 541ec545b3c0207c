from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import misfortune
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from misfortune.vocab.letters import letters_of
from misfortune.vocab.lexicon import lexicons
from tests.sent import words_in

SPELLINGS = st.from_regex(r"[abc]([ -]?[abc]){3}", fullmatch=True)


def gaps_of(spelling):
    return {(len(letters_of(spelling[:n])), c) for n, c in enumerate(spelling) if c in " -"}


@given(st.lists(SPELLINGS, min_size=1, max_size=12), st.sampled_from(House), st.permutations("abc"))
def test_a_board_shows_just_the_gaps_of_every_word_left(entries, house, guesses):
    spellings = {letters_of(entry): entry for entry in entries}
    lexicon = lexicons(spellings, spellings=spellings)[4]
    game = houses.deal(lexicon, house, 9, Par(0, 3), Random(0))
    for guess in guesses:
        left = [gaps_of(spellings[word]) for word in lexicon.spell(game.words)]
        assert set(game.gaps.items()) == set.intersection(*left)
        assert game.hides_gaps == any(gaps != left[0] for gaps in left)
        if house is House.FAIR:
            assert set(game.gaps.items()) == gaps_of(game.headword.spelling)
        if guess in lexicon.alphabet and not game.over:
            game = game.after(houses.answer(game, guess))


def dealt(text):
    found = words_in(text)
    (lexicon,) = lexicons(found.words, spellings=found.spellings, clues=found.clues).values()
    return houses.deal(lexicon, House.FAIR, None, Par(0, 0), Random(0))


@pytest.mark.parametrize(
    ("entry", "shown", "guess"),
    [
        ("St. Lucia", "__. _____", "st lucia"),
        ("they're", "____'__", "THEY’RE"),
        ("rock & roll", "____ & ____", "rock&roll"),
        ("κήπος", "_____", "Κήπος"),
    ],
)
def test_marks_are_shown_and_need_not_be_guessed(entry, shown, guess):
    game = dealt(f"{entry},")
    assert game.shown == shown and misfortune.guess(game, guess).won


def test_an_open_game_blanks_the_word_in_its_clue():
    game = dealt("otter - Otters hold hands")
    assert game.clue == "___s hold hands"
    assert misfortune.guess(game, "otter").clue == "Otters hold hands"
