"""Whole games against the cheating houses: `python -m benchmarks.perfect [WORDS]`.

The `perfect` house's moves are timed beside those of `largest`, which does not search.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random
from statistics import median
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.hangman.solver import splitting_letters
from misfortune.vocab.language import PLAYABLE
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import solver_for
from misfortune_bot.terminal.words import load_lexicons

PAR_SECONDS = 60  # for a list that has no book
HEADING = "  Moves  Median ms  99th ms   Max ms   Proved"


def good(game: Game) -> list[str]:
    """Knows the list: plays one of the two commonest letters in the words that are left."""
    return splitting_letters(game.lexicon, game.words)[:2]


def by_frequency(game: Game) -> list[str]:
    """Ignores the board: plays one of the next three letters by their frequency in the list."""
    return [letter for letter in frequency_order(game.lexicon) if letter not in game.answers][:3]


def at_random(game: Game) -> list[str]:
    return [letter for letter in game.lexicon.alphabet if letter not in game.answers]


@cache
def frequency_order(lexicon: Lexicon) -> list[str]:
    return [letter for letter, _ in Counter("".join(lexicon.tiers)).most_common()]


Guesser = Callable[[Game], list[str]]
GUESSERS: dict[str, Guesser] = {"good": good, "frequency": by_frequency, "random": at_random}


class Answer(NamedTuple):
    seconds: float
    proved: bool


def play(game: Game, guesser: Guesser, rng: Random) -> tuple[bool, list[Answer]]:
    """Returns whether the guesser won, and each answer. The house starts from the book alone."""
    solver, answers = solver_for(game.lexicon), []
    solver.forget()
    while not game.over and not game.won:
        letter, start = rng.choice(guesser(game)), time.perf_counter()
        move = houses.answer(game, letter, solver, Budget(houses.PERFECT_SECONDS))
        answers.append(Answer(time.perf_counter() - start, move.proved))
        game = game.after(move)
    return game.won, answers


def summary(answers: list[Answer]) -> str:
    times = sorted(answer.seconds * 1e3 for answer in answers)
    proved = sum(answer.proved for answer in answers) / len(answers)
    p99 = times[len(times) * 99 // 100]
    return f"{len(times):7,} {median(times):10.1f} {p99:8.0f} {times[-1]:8.0f} {proved:8.2%}"


def beside(answers: list[Answer], baseline: list[Answer]) -> str:
    ours, theirs = (median(answer.seconds for answer in each) for each in (answers, baseline))
    return f"{ours / theirs:.0f} times the {theirs * 1e6:.0f} µs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="common", help="a word file, or a bundled list")
    parser.add_argument("--language", default="en", choices=PLAYABLE)
    parser.add_argument("--lengths", type=int, nargs="+", default=range(4, 11))
    parser.add_argument("--games", type=int, default=30, help="for each length, guesser and house")
    arguments = parser.parse_args()
    by_length, rng = load_lexicons(arguments.words, PLAYABLE[arguments.language]), Random(0)

    unsearched: list[Answer] = []
    wins = Counter[tuple[str, House]]()
    answers: dict[str, list[Answer]] = {name: [] for name in GUESSERS}
    print(f"The perfect house, with {houses.PERFECT_SECONDS} s a move\nLength    {HEADING}")
    for length in arguments.lengths:
        lexicon = houses.of_length(by_length, length)
        par = solver_for(lexicon).par(lexicon.everything, Budget(PAR_SECONDS))
        at_length = []
        for name, guesser in GUESSERS.items():
            for house in [House.LARGEST, House.PERFECT] * arguments.games:
                won, moves = play(houses.deal(lexicon, house, None, par, rng), guesser, rng)
                wins[name, house] += won
                if house is House.PERFECT:
                    answers[name] += moves
                    at_length += moves
                else:
                    unsearched += moves
        print(f"{length:<10}{summary(at_length)}", flush=True)

    games = arguments.games * len(arguments.lengths)
    print(f"\nGuesser   {HEADING}   Wins with the default lives")
    for name, moves in answers.items():
        largest, perfect = wins[name, House.LARGEST] / games, wins[name, House.PERFECT] / games
        print(f"{name:<10}{summary(moves)}   {largest:.0%} of largest, {perfect:.0%} of perfect")
    every = [move for moves in answers.values() for move in moves]
    print(f"{'all':<10}{summary(every)}")
    print(f"The median move takes {beside(every, unsearched)} of largest's.")


if __name__ == "__main__":
    main()
