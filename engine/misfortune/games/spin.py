"""A spin of the wheel: an opening with a letter or two played for free, chosen to play well.

From a blank board the first guesses always miss. Most random positions are little better, so each
is tried out by a sensible guesser, and the first that would make a good game is dealt.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.games.days import day_of, time_on
from misfortune.games.match import HOUR, Match
from misfortune.hangman import houses
from misfortune.hangman.families import narrow, positions
from misfortune.hangman.game import Game, House
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.moves import NOBODY
from misfortune.vocab.lexicon import Lexicon, WordSet

SPIN_SECONDS = 1
LENGTHS = range(5, 9)  # that play best
ENOUGH_TO_SPIN = 200  # words of one length; with fewer, a few spins would use them all up
WORDS = range(10, 401)
RECENT = 120  # final words that are ruled out
DRAWS = 400  # of a position, before the best so far has to do
TRIALS = 24  # games on a position
FIRST_TRIALS = 4  # of those, after which one with few hits is dropped
CHOICES = 3  # The sensible guesser plays one of this many commonest letters.

# What makes a good game, for that guesser.
HITS = 0.41
GUESSES = 4
WINS = 0.42, 0.84
# The bot can deal spins by itself.
HOURS = 11, 15, 19  # by the server's clocks
UNPLAYED = 2  # in a row, after which it waits until someone plays there


class Spin(NamedTuple):
    lexicon: Lexicon
    given: tuple[tuple[str, int], ...]
    ruled_out: tuple[str, ...]
    words: WordSet
    par: Par

    def deal(self, house: House, lives: int | None, rng: Random, spare: int | None = None) -> Game:
        opening = houses.deal(self.lexicon, house, lives, self.par, rng, spare=spare).opening
        secret = opening.secret and rng.choice(list(self.lexicon.spell(self.words)))
        opening = replace(opening, secret=secret, given=self.given, ruled_out=self.ruled_out)
        return Game.begin(self.lexicon, opening)

    def on_own_words(self) -> "Spin":
        """Returns the same position, on a lexicon of only the words that fit its letters."""
        own = self.lexicon.only(self.words | sum(map(self.lexicon.find, self.ruled_out)))
        return self._replace(
            lexicon=own, words=own.everything & ~sum(map(own.find, self.ruled_out))
        )


class Trial(NamedTuple):
    hits: int
    misses: int


def spin(
    lexicon: Lexicon, recent: Sequence[str], rng: Random, budget: Budget, taken: WordSet = 0
) -> Spin | None:
    """Returns a position with an exact par, if there is one. Recent and taken words are out."""
    finds = map(lexicon.find, dict.fromkeys(recent))
    stale = taken | sum(islice(filter(None, finds), RECENT))
    solver, best, lacking = Solver(lexicon), None, float("inf")
    for position in _positions(lexicon, stale, rng):
        if budget.left <= 0:
            break
        endless = _trials(position, rng)
        trials = list(islice(endless, FIRST_TRIALS))
        if best and _hit_share(trials) < HITS * 2 / 3:
            continue
        trials += islice(endless, TRIALS - FIRST_TRIALS)
        if (short := _shortfall(trials)) >= lacking:
            continue
        par = solver.par(position.words, budget.share(0.25))
        wins = sum(trial.misses < par.fair_lives for trial in trials) / TRIALS
        short += max(0, WINS[0] - wins, wins - WINS[1])
        if par.exact and short < lacking:
            best, lacking = position._replace(par=par), short
        if not lacking:
            break
    return best


def next_deal(guild_id: int, zone: str, now: float) -> float:
    """Returns when the bot next deals. Each server has its own minute, to spread the work."""
    today, offset = day_of(now, zone), guild_id % HOUR
    times = (time_on(day, zone, hour) + offset for day in (today, today + 1) for hour in HOURS)
    return next(at for at in times if at > now)


def is_unplayed(match: Match) -> bool:
    """Says whether the bot dealt the game, and no one has guessed."""
    return match.owner == NOBODY


def _positions(lexicon: Lexicon, stale: WordSet, rng: Random) -> Iterator[Spin]:
    """Yields distinct positions: a letter of a random word, and mostly a second of any word's."""
    seen = set()
    for _ in range(DRAWS):
        word, other = (lexicon.word(rng.randrange(len(lexicon))) for _ in range(2))
        letters = rng.choice(word), rng.choice(word + other)
        given, words = {each: positions(word, each) for each in letters}, lexicon.everything
        for letter, shown in given.items():
            words = narrow(lexicon, words, letter, shown)
        if words not in seen and (words & ~stale).bit_count() in WORDS:
            seen.add(words)
            ruled_out = tuple(lexicon.spell(words & stale))
            yield Spin(lexicon, tuple(given.items()), ruled_out, words & ~stale, Par(0, 0))


def sensible_letter(lexicon: Lexicon, words: WordSet, tried: Collection[str], rng: Random) -> str:
    """Returns one of the commonest letters in the words."""
    counts = {k: (v & words).bit_count() for k, v in lexicon.having.items() if k not in tried}
    commonest = sorted(filter(counts.get, counts), key=counts.__getitem__, reverse=True)
    return rng.choice(commonest[:CHOICES])


def _trials(position: Spin, rng: Random) -> Iterator[Trial]:
    """Plays each until the largest house is cornered, however many lives that takes."""
    largest = cache(partial(houses.largest, position.lexicon))
    while True:
        words, answers = position.words, dict(position.given)
        while words.bit_count() > 1:
            letter = sensible_letter(position.lexicon, words, answers, rng)
            answers[letter], words = largest(words, letter)
        shown = list(answers.values())[len(position.given) :]
        yield Trial(len(shown) - shown.count(0), shown.count(0))


def _hit_share(trials: list[Trial]) -> float:
    return sum(trial.hits for trial in trials) / sum(map(sum, trials))


def _shortfall(trials: list[Trial]) -> float:
    """Says how far the games are from having enough hits and enough guesses."""
    guesses = sum(map(sum, trials)) / len(trials)
    return max(0, 1 - _hit_share(trials) / HITS) + max(0, 1 - guesses / GUESSES)
