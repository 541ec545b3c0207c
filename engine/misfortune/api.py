"""The public functions: both games, on words that the caller gives."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from random import Random

from misfortune.budget import Budget
from misfortune.grids.solution import Options, Solution, solve
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.hangman.par import Par
from misfortune.hangman.review import hint
from misfortune.hangman.solver import Solver
from misfortune.reading.grid import Line, evened
from misfortune.reading.inputs import Input
from misfortune.reading.puzzle import read
from misfortune.vocab.language import LISTS, PLAYABLE, Language, playable
from misfortune.vocab.letters import fold
from misfortune.vocab.lexicon import lexicons
from misfortune.vocab.wordlist import Dictionary
from misfortune_data.words import tiers


def words(name: str = "common", *, language: str = "en") -> list[str]:
    """Returns a bundled list, sorted. Its words are as they are played, with no accents."""
    if name not in LISTS or not (chosen := playable(language)):
        raise ValueError(f"The lists are {', '.join(LISTS)}, in {', '.join(PLAYABLE)}.")
    return sorted({chosen.played(fold(word)) for word in chain(*tiers(chosen.code, LISTS[name]))})


def deal(
    words: Iterable[str],
    length: int,
    *,
    lives: int | None = None,
    house: str = "largest",
    seed: int | None = None,
    seconds: float = 5,
) -> Game:
    """Returns a new game. Unless they are given, its lives follow what `seconds` proves of par."""
    lexicon = houses.of_length(lexicons(_sorted(words)), length)
    proved = Solver(lexicon).par(lexicon.everything, Budget(seconds))
    return houses.deal(lexicon, House(house), lives, proved, Random(seed))


def guess(game: Game, text: str, *, seconds: float = 5) -> Game:
    """Returns the game after a letter or a word. Raises `FreeGuess` if the text is no move."""
    return game.after(houses.answer(game, game.check(text), budget=Budget(seconds)))


def candidates(game: Game) -> list[str]:
    """Returns the words that still fit."""
    return sorted(game.lexicon.spell(game.words))


def families(game: Game, letter: str) -> dict[str, list[str]]:
    """Returns the words behind each pattern that a letter could leave, the largest family first."""
    if len(letter := game.check(letter)) > 1:
        raise ValueError("A word makes no families. Give one letter.")
    return {
        shown: sorted(game.lexicon.spell(each)) for shown, each in game.families(letter).items()
    }


def best_letter(game: Game, *, seconds: float = 5) -> str:
    """Returns the letter that the solver would play."""
    return hint(game, Solver(game.lexicon), Budget(seconds)).letter


def par(words: Iterable[str], length: int, *, seconds: float = 60) -> Par:
    """Returns the misses that a perfect house can force, or their bounds if time runs out."""
    return deal(words, length, seconds=seconds).opening.par


def solve_grid(
    rows: str | Iterable[Iterable[str]],
    words: Iterable[str],
    *,
    mode: str | None = None,
    language: str = "english",
    game: str | None = None,
    swaps: int = 0,
    seconds: float = 20,
) -> Solution:
    """Returns every word in the grid. It is a grid file's text, or rows of letters or of cells."""
    budget = Budget(seconds)
    grid = read(Input.typed(rows if isinstance(rows, str) else _sized(rows)), None, budget).grid
    options = Options().choosing(language, game, swaps, mode=mode)
    dictionary = _dictionary(words if isinstance(words, str) else tuple(words), options.language)
    return solve(grid, dictionary, options, budget)


@lru_cache(1)  # A caller with many boards has the same words for each.
def _dictionary(words: Iterable[str], language: Language) -> Dictionary:
    return Dictionary.of(_sorted(words), language)


def _sized(rows: Iterable[Iterable[str]]) -> str:
    """Writes rows under their size, so that the reader takes every one."""
    lines = evened(Line.of(0, row if isinstance(row, str) else " ".join(row)) for row in rows)
    size = f"{len(lines)} {len(lines[0].cells) if lines else 0}"
    return "\n".join([size, *(" ".join(line.cells) for line in lines)])


def _sorted(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise TypeError("Give the words as a list, not as one string.")
    folded = sorted({fold(word.strip()) for word in words} - {""})
    if odd := next((word for word in folded if not word.isalpha()), None):
        raise ValueError(f"{odd!r} is not a word of letters only.")
    return folded
