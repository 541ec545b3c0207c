"""What the solver tells players: a hint during a game, and a review after it."""

from dataclasses import dataclass
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import FreeGuess
from misfortune.hangman.families import narrow
from misfortune.hangman.game import HIDDEN, Game
from misfortune.hangman.par import Par
from misfortune.hangman.solver import Advice, Solver
from misfortune.moves import Move
from misfortune.prose import counted
from misfortune.words.letters import capitals
from misfortune.words.lexicon import Lexicon, WordSet

DODGED = 3


class Hint(NamedTuple):
    letter: str
    why: str  # one line of plain text


@dataclass(frozen=True)
class Step:
    move: Move
    words_before: int
    words_after: int
    best_letter: str
    gave_away: Par  # to a perfect house; one guess never gives away more than one miss
    dodged: tuple[str, ...]


def hint(game: Game, solver: Solver, budget: Budget) -> Hint:
    if game.over:
        raise FreeGuess("That game is over.")
    if game.cornered:
        raise FreeGuess("Only one word is left, so you have won already.")
    if game.words_left == 1:
        letter = game.word[game.pattern.index(HIDDEN)]
        return Hint(letter, f"Only one word fits the board, and {capitals(letter)} is in it.")
    advice = solver.best_letter(game.words, budget)
    return Hint(advice.letter, explain(game.lexicon, game.words, advice))


def explain(lexicon: Lexicon, words: WordSet, advice: Advice) -> str:
    """Why the letter is advised, claiming no more than was proved."""
    letter, par = advice
    count, lacking = words.bit_count(), narrow(lexicon, words, letter, 0).bit_count()
    share = f"{count - lacking:,} of the {count:,} words" if lacking else "every word"
    where = f"{capitals(letter)} is in {share} left."
    if not par.high:
        return f"{where} With best play you need not miss again."
    best = ", and no letter does better" if par.exact else ""
    return (
        f"{where} With best play it leads to at most {counted(par.high, 'miss')} from here{best}."
    )


def review(game: Game, solver: Solver, budget: Budget) -> list[Step]:
    """A step for each guess that was made with two or more words left."""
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
                _a_few(game.lexicon, before.words & ~after.words),
            )
        )
    return steps[::-1]


def _a_few(lexicon: Lexicon, words: WordSet) -> tuple[str, ...]:
    """Familiar words from all through the set, not just those that start with A."""
    familiar = list(lexicon.spell(lexicon.most_familiar(words)))
    count = min(DODGED, len(familiar))
    return tuple(familiar[len(familiar) * (2 * n + 1) // (2 * count)] for n in range(count))
