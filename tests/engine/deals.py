"""Small games, on lists short enough to check by eye."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from misfortune.budget import Budget
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.solver import Solver
from misfortune.words.lexicon import lexicons

NINE = "ally beta cool deal else flew good hope ibex"
word_lists = st.integers(1, 5).flatmap(
    lambda n: st.sets(st.text("abcdñ", min_size=n, max_size=n), min_size=1, max_size=40)
)


def lexicon_of(words):
    (lexicon,) = lexicons(words.split() if isinstance(words, str) else words).values()
    return lexicon


def deal(words=NINE, lives=5, house=House.LARGEST, seed=0, **options):
    lexicon = lexicon_of(words)
    par = Solver(lexicon).par(lexicon.everything, Budget())
    return houses.deal(lexicon, house, lives, par, Random(seed), **options)


def play(game, *guesses, player=1):
    for text in guesses:
        game = game.after(replace(houses.answer(game, game.check(text)), player=player))
    return game


def held(game):
    return set(game.lexicon.spell(game.words))
