"""The bundled data, joined to the engine: word lists, opening books and set positions."""

from collections.abc import Callable
from datetime import date
from functools import cache
from random import Random
from typing import TypeVar

from cachetools import LRUCache, cached

from misfortune.budget import Budget
from misfortune.hangman.game import Opening
from misfortune.hangman.par import Par
from misfortune.hangman.puzzle import Puzzle
from misfortune.hangman.solver import Solver, most_misses
from misfortune.hangman.solver.proofs import parse_book, parse_line
from misfortune.hangman.solver.search import MEMORY
from misfortune.vocab.language import ENGLISH, LISTS, Language
from misfortune.vocab.lexicon import Lexicon, lexicons
from misfortune_data import book, dailies
from misfortune_data.words import tiers

SOLVERS_BYTES = 5 * MEMORY  # four solvers on ordinary lists, or one on the largest
PUZZLE_LIST = dailies.LIST
T = TypeVar("T")


@cache
def bundled(name: str, language: Language, /) -> dict[int, Lexicon]:
    """Returns one of `LISTS`, by length."""
    return lexicons(*tiers(language.code, LISTS[name]), language=language)


@cached(LRUCache(SOLVERS_BYTES, lambda solver: min(solver.lexicon.size + MEMORY, SOLVERS_BYTES)))
def solver_for(lexicon: Lexicon, memory: int = MEMORY) -> Solver:
    """Returns this process's solver for the lexicon, which remembers what it has proved."""
    return Solver(lexicon, parse_book(lexicon, _book(lexicon)), memory)


def with_solver(lexicon: Lexicon, work: Callable[[Solver, Budget], T], budget: Budget) -> T:
    """Runs work in a worker, with that worker's solver."""
    return work(solver_for(lexicon), budget)


def known_par(lexicon: Lexicon) -> Par:
    """Returns what is known of the opening's par with no search."""
    if opening := _book(lexicon).partition("\n")[0]:
        return parse_line(opening)[1].par
    return Par(0, most_misses(lexicon, lexicon.everything))


def _book(lexicon: Lexicon) -> str:
    return book.read(lexicon.language.code, lexicon.digest)


def daily_position(day: date, language: Language = ENGLISH) -> tuple[Lexicon, Opening]:
    """Returns the day's position, the same on every host."""
    lines, number = dailies.lines(dailies.days(language.code)), day.toordinal()
    return _set_position(lines[number % len(lines)], language, draw=number)


def duel_position(rng: Random, language: Language = ENGLISH) -> tuple[Lexicon, Opening]:
    """Returns a position of the same kind that is never a daily, so that a duel spoils none."""
    line = rng.choice(dailies.lines(dailies.duels(language.code)))
    return _set_position(line, language, draw=rng.getrandbits(31))


def _set_position(line: str, language: Language, draw: int) -> tuple[Lexicon, Opening]:
    puzzle = Puzzle.parse(line)
    lexicon = bundled(PUZZLE_LIST, language)[len(puzzle.board.pattern)]
    if not lexicon.digest.startswith(puzzle.digest):
        raise LookupError("The word list has changed. Build the language again.")
    return lexicon, puzzle.opening(draw)
