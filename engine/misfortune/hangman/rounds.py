"""Deals the rounds of a night. Each has a small lexicon of its own, and no word can end two."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.hangman.spin import LENGTHS, SPIN_SECONDS, Spin, spin
from misfortune.vocab.lexicon import Lexicon

ROUNDS, MAX_ROUNDS = 5, 50
TO_CHEAT = 200  # words of one length; with fewer, a few spins would use them all up


class BadRounds(MisfortuneError):
    most: int


def deal_rounds(
    lexicons: Sequence[Lexicon],
    asked: int | None,
    recent: Sequence[str],
    rng: Random,
    budget: Budget,
    house: House = House.LARGEST,
    spare: int | None = None,
) -> list[Game]:
    """`recent` holds the words of earlier nights on this list, the latest first."""
    if asked is not None and not 1 <= asked <= MAX_ROUNDS:
        raise BadRounds(MAX_ROUNDS)
    entries = sum(map(len, lexicons))
    count = asked or (entries if entries <= MAX_ROUNDS else ROUNDS)
    large = [lexicon for lexicon in lexicons if len(lexicon) >= TO_CHEAT]
    spins = _spins(large, count, recent, rng, budget.share(0.8))
    games = [spun.deal(house, None, rng, spare) for spun in spins]
    if len(games) < count:
        taken = {word for game in games for word in game.lexicon.spell(game.words)}
        games += islice(_plain(lexicons, taken, recent, rng), count - len(games))
    return games


def _spins(
    lexicons: list[Lexicon], count: int, recent: Sequence[str], rng: Random, budget: Budget
) -> Iterator[Spin]:
    """Takes the lengths in turn. The words of one round are ruled out of those that follow."""
    best = [lexicon for lexicon in lexicons if lexicon.length in LENGTHS] or lexicons
    waiting = [(lexicon, 0) for lexicon in rng.sample(best, len(best))]
    while waiting and count:
        lexicon, taken = waiting.pop(0)
        time = Budget(min(SPIN_SECONDS, budget.left / count))
        if spun := spin(Solver(lexicon), recent, rng, time, taken):
            waiting.append((lexicon, taken | spun.words))
            count -= 1
            yield spun.cut_out()


def _plain(
    lexicons: Sequence[Lexicon], taken: set[str], recent: Sequence[str], rng: Random
) -> Iterator[Game]:
    """Yields a game against the fair house for each entry, the longest unseen first."""
    seen = {word: -age for age, word in reversed(list(enumerate(recent)))}
    entries = [(word, each) for each in lexicons for word in each.spell(each.everything)]
    rng.shuffle(entries)
    entries.sort(key=lambda entry: seen.get(entry[0], -len(recent)))
    for word, lexicon in entries:
        if word not in taken:
            yield houses.deal(lexicon.only(lexicon.find(word)), House.FAIR, None, Par(0, 0), rng)
