"""The solver, joined to what is bundled for it."""

from functools import lru_cache

from misfortune.budget import Budget
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.lexicon import Lexicon


@lru_cache(maxsize=4)
def solver_for(lexicon: Lexicon) -> Solver:
    """This process's solver for the lexicon, which remembers what it has proved."""
    return Solver(lexicon)


def known_par(lexicon: Lexicon) -> Par:
    """What is known of the opening's par with no search."""
    return Solver(lexicon).par(lexicon.everything, Budget(0))
