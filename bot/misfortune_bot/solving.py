"""The solver, joined to what is bundled for it."""

from functools import lru_cache

from misfortune.hangman.book import parse_book, parse_line
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver, most_misses
from misfortune.lexicon import Lexicon
from misfortune_data import book


@lru_cache(maxsize=4)
def solver_for(lexicon: Lexicon) -> Solver:
    """This process's solver for the lexicon, which remembers what it has proved."""
    return Solver(lexicon, parse_book(lexicon, book.read(lexicon.digest)))


def known_par(lexicon: Lexicon) -> Par:
    """What is known of the opening's par with no search."""
    if opening := book.read(lexicon.digest).partition("\n")[0]:
        return parse_line(opening)[1].par
    return Par(0, most_misses(lexicon, lexicon.everything))
