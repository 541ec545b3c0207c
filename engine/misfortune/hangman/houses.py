"""The houses: how each opens a game, and which family it keeps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.hangman.families import Family, by_size, families, positions
from misfortune.hangman.game import Game, House, Opening
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.moves import Act, Move
from misfortune.vocab.lexicon import Lexicon, WordSet

MAX_LIVES = 26
FAIR_HOUSE_LIVES = 8
PERFECT_SECONDS = 1.5  # of search, which leaves time to show the answer within two
MAX_RULED_OUT = 36
ENOUGH_WORDS = 20  # with fewer, the house is cornered before a game has got going
GOOD_LENGTHS = range(4, 9)

T = TypeVar("T")


class NoSuchLength(MisfortuneError):
    lengths: list[int]  # that the list does have


class BadLives(MisfortuneError):
    most: int


def of_length(by_length: Mapping[int, T], length: int) -> T:
    if length not in by_length:
        raise NoSuchLength(list(by_length))
    return by_length[length]


def lively_lengths(counts: Mapping[int, int], enough: int = ENOUGH_WORDS) -> list[int]:
    """Returns the lengths that have enough words to cheat with."""
    return [length for length, count in counts.items() if count >= enough]


def pick_length(
    counts: Mapping[int, int], rng: Random, best: range = GOOD_LENGTHS, enough: int = ENOUGH_WORDS
) -> int:
    """Returns a length that makes a good game, given how many words each has."""
    lively = lively_lengths(counts, enough) or [max(counts, key=counts.__getitem__)]
    return rng.choice([length for length in lively if length in best] or lively)


def default_lives(lexicon: Lexicon, house: House, par: Par, spare: int | None) -> int:
    if house is House.FAIR:
        return FAIR_HOUSE_LIVES
    lives = par.fair_lives if spare is None else par.high + 1 + spare
    # Some letter is in the word, so a life for each letter is already sure to win.
    return min(lives, len(lexicon.alphabet))


def deal(
    lexicon: Lexicon,
    house: House,
    lives: int | None,
    par: Par,
    rng: Random,
    *,
    spare: int | None = None,
    recent: Iterable[str] = (),
) -> Game:
    """Returns a new game. `recent` holds the words that ended earlier games, the latest first."""
    if len(lexicon) == 1:  # A house that cheats would be cornered before the first guess.
        house = House.FAIR
    if lives is None:
        lives = default_lives(lexicon, house, par, spare)
    elif not 1 <= lives <= MAX_LIVES:
        raise BadLives(MAX_LIVES)
    secret = lexicon.word(rng.randrange(len(lexicon))) if house is House.FAIR else ""
    ruled_out = _stale(lexicon, recent) if house is House.LARGEST else ()
    opening = Opening(house, lives, par, rng.getrandbits(31), secret, ruled_out=ruled_out)
    return Game.begin(lexicon, opening)


def plain_games(
    lexicons: Iterable[Lexicon], recent: Sequence[str], rng: Random, lives: int | None = None
) -> Iterator[Game]:
    """Yields a game of plain hangman for each word, the longest unseen first."""
    seen = {word: -age for age, word in reversed(list(enumerate(recent)))}
    entries = [(word, each) for each in lexicons for word in each.spell(each.everything)]
    rng.shuffle(entries)
    entries.sort(key=lambda entry: seen.get(entry[0], -len(recent)))
    for word, lexicon in entries:
        yield deal(lexicon.only(lexicon.find(word)), House.FAIR, lives, Par(0, 0), rng)


def _stale(lexicon: Lexicon, recent: Iterable[str]) -> tuple[str, ...]:
    """Returns the words to rule out. With none, one winning line would win for ever.

    A subset is never harder than its set, so the lives that par gives still suffice.
    """
    words = [word for word in dict.fromkeys(recent) if lexicon.find(word)]
    return tuple(words[: min(MAX_RULED_OUT, len(lexicon) // 4)])


def largest(lexicon: Lexicon, words: WordSet, letter: str) -> Family:
    return min(families(lexicon, words, letter), key=by_size)


def must_search(game: Game, guess: str) -> bool:
    """Says whether the answer takes a solver. All others take microseconds."""
    return game.opening.house is House.PERFECT and len(guess) == 1 and not game.cornered


def answer(
    game: Game, guess: str, solver: Solver | None = None, budget: Budget | None = None
) -> Move:
    """Returns the house's answer to a guess that `Game.check` has passed."""
    secret = game.opening.secret
    if must_search(game, guess):
        solver = solver or Solver(game.lexicon)
        family, proved = solver.hardest_family(game.words, guess, budget or Budget())
        return Move(Act.GUESS, guess=guess, shown=family.shown, proved=proved)
    if len(guess) > 1:
        right = guess == secret or game.cornered
        shown = (1 << len(guess)) - 1 if right else 0
    elif secret:
        shown = positions(secret, guess)
    else:
        shown = largest(game.lexicon, game.words, guess).shown
    return Move(Act.GUESS, guess=guess, shown=shown)
