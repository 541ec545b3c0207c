"""What players are told: each dodge and any hint during a game, and a review after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.hangman.families import narrow
from misfortune.hangman.game import HIDDEN, Game, GameOver, House
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Solver
from misfortune.moves import Move
from misfortune.vocab.lexicon import Lexicon, WordSet

DODGED = 3


class AlreadyWon(FreeGuess):
    """The house is cornered, so a hint has nothing to add."""


class NothingToReview(MisfortuneError):
    """No guess was made while the house had words to choose from."""


class NoSuchRound(MisfortuneError):
    played: int


class Hint(NamedTuple):
    letter: str
    words: int  # that are left
    having: int  # how many of those have the letter
    par: Par  # what was proved of the misses to come; the letter keeps them to `par.high`
    too_few_lives: int = 0  # the lives left, if it was proved that they cannot force a win


@dataclass(frozen=True)
class Step:
    move: Move
    words_before: int
    words_after: int
    best_letter: str
    gave_away: Par  # to a perfect house; one guess never gives away more than one miss
    dodged: tuple[str, ...]  # a few of the other words that it ruled out

    @property
    def dodged_in_all(self) -> int:
        return self.words_before - self.words_after - (len(self.move.guess) > 1)

    @property
    def named_the_word(self) -> bool:
        """Only the fair house lets that happen while other words fit, and it is no mistake."""
        return len(self.move.guess) > 1 and bool(self.move.shown)


class Dodge(NamedTuple):
    guess: str
    hit: bool
    forced: bool  # every word had the letter
    dropped: int  # words
    example: str  # a familiar one of those, or empty if there were none


def dodge(game: Game) -> Dodge | None:
    """Returns what the last guess cost a house that can cheat, naming no word that it holds."""
    lexicon, dropped = game.lexicon, game.dropped
    if game.opening.house is House.FAIR or not game.guesses or (game.cornered and not dropped):
        return None
    guess, hit = game.guesses[-1].guess, bool(game.guesses[-1].shown)
    forced = hit and not narrow(lexicon, dropped, guess, 0)
    example = ""
    if familiar := lexicon.most_familiar(dropped):
        # It is the first from a place drawn by the game's own number, so every redraw agrees.
        start = Random(f"{game.opening.draw}{guess}").randrange(familiar.bit_length())
        example = next(lexicon.spell(familiar >> start << start))
    return Dodge(guess, hit, forced, dropped.bit_count(), example)


def chase(game: Game) -> list[str]:
    """Returns the words that the house ran through: the example of each dodge, in turn."""
    dodges = (dodge(after) for _, _, after in game.history())
    return [each.example for each in dodges if each and each.example]


def check_hint(game: Game) -> None:
    if game.over:
        raise GameOver
    if game.cornered:
        raise AlreadyWon


def hint(game: Game, solver: Solver, budget: Budget) -> Hint:
    check_hint(game)
    if game.words_left == 1:
        return Hint(game.word[game.pattern.index(HIDDEN)], 1, 1, Par(0, 0))
    advice = advise(solver, game.words, budget)
    return advice._replace(too_few_lives=game.lives if game.lives <= advice.par.low else 0)


def advise(solver: Solver, words: WordSet, budget: Budget) -> Hint:
    """Returns the best letter for two words or more."""
    letter, par = solver.best_letter(words, budget)
    count, lacking = words.bit_count(), narrow(solver.lexicon, words, letter, 0).bit_count()
    return Hint(letter, count, count - lacking, par)


def to_review(games: Sequence[Game], number: int | None) -> Game:
    """Returns the game of that round or, with no number, the last."""
    if games and number is not None and not 1 <= number <= len(games):
        raise NoSuchRound(len(games))
    if not games or not (game := games[(number or 0) - 1]).guesses or game.plain:
        raise NothingToReview
    return game


def review(game: Game, solver: Solver, budget: Budget) -> list[Step]:
    """Returns a step for each guess that was made with two or more words left."""
    turns = [turn for turn in game.history() if turn[0].words_left > 1]
    steps = []
    # Late positions are quick, and what they prove shortens the search of the early ones.
    while turns:
        share = budget.share(min(1, 2 / len(turns)))
        before, move, after = turns.pop()
        best = solver.best_letter(before.words, share.share(0.6))
        steps.append(
            Step(
                move,
                before.words_left,
                after.words_left,
                best.letter,
                solver.gives_away(before.words, move.guess, best.par, share),
                _a_few(game.lexicon, before.words & ~after.words & ~game.lexicon.find(move.guess)),
            )
        )
    return steps[::-1]


def _a_few(lexicon: Lexicon, words: WordSet) -> tuple[str, ...]:
    """Returns familiar words from all through the set, not just those that start with A."""
    familiar = list(lexicon.spell(lexicon.most_familiar(words)))
    return tuple(map(lexicon.spelt, familiar[:: max(1, len(familiar) // DODGED)][-DODGED:]))
