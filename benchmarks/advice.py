"""Hints and reviews with recent words ruled out: `python -m benchmarks.advice [LIST ...]`.

Every game is against the `largest` house, and each question is the first that its solver is asked.
Budgets and times are CPU time. The baseline is a hint that only counts the letters.
"""

import argparse
import time
from collections.abc import Iterator
from random import Random

from benchmarks.perfect import GUESSERS, HEADING, Answer, Guesser, beside, good, summary
from misfortune.budget import Budget
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.hangman.review import hint, review
from misfortune.vocab.language import ENGLISH, LISTS
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import bundled, known_par, solver_for
from misfortune_bot.cogs.hangman.advice import REVIEW_SECONDS


def games(lexicon: Lexicon, guesser: Guesser, count: int, rng: Random) -> Iterator[Game]:
    """Yields games from all through a run of them, in which each rules out its last word."""
    recent: list[str] = []
    run = range(houses.MAX_RULED_OUT * 3 // 2)
    chosen = rng.sample(run, count)
    for number in run:
        game = houses.deal(lexicon, House.LARGEST, None, known_par(lexicon), rng, recent=recent)
        while not game.over and not game.won:
            game = game.after(houses.answer(game, rng.choice(guesser(game))))
        recent.insert(0, game.word)
        if number in chosen:
            yield game


def hints(game: Game) -> Iterator[Answer]:
    solver = solver_for(game.lexicon)
    for before, _, _ in game.history():
        solver.forget()
        start = time.process_time()
        par = hint(before, solver, Budget(houses.PERFECT_SECONDS, time.process_time)).par
        yield Answer(time.process_time() - start, par.exact)


def counting(game: Game) -> Iterator[Answer]:
    for before, _, _ in game.history():
        start = time.process_time()
        good(before)
        yield Answer(time.process_time() - start, False)


def review_steps(game: Game) -> list[Answer]:
    """Returns an answer for each step, with the time of the whole review."""
    solver = solver_for(game.lexicon)
    solver.forget()
    start = time.process_time()
    steps = review(game, solver, Budget(REVIEW_SECONDS, time.process_time))
    return [Answer(time.process_time() - start, step.gave_away.exact) for step in steps]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", default=LISTS, help="all of them by default")
    parser.add_argument("--lengths", type=int, nargs="+", default=range(3, 11))
    parser.add_argument("--games", type=int, default=4, help="for each length and guesser")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    print(f"{'':26}{HEADING}")
    for name in arguments.lists:
        rng, answers = Random(arguments.seed), {"hints": [], "reviews": []}
        counted: list[Answer] = []
        for label, guesser in GUESSERS.items():
            played = [
                game
                for length in arguments.lengths
                for game in games(bundled(name, ENGLISH)[length], guesser, arguments.games, rng)
            ]
            counted += [answer for game in played for answer in counting(game)]
            for kind, ask in ("hints", hints), ("reviews", review_steps):
                found = [answer for game in played for answer in ask(game)]
                answers[kind] += found
                print(f"{name:8}{kind:8}{label:10}{summary(found)}", flush=True)
        for kind, found in answers.items():
            print(f"{name:8}{kind:8}{'all':10}{summary(found)}", flush=True)
        print(f"The median hint takes {beside(answers['hints'], counted)} of counting letters.")


if __name__ == "__main__":
    main()
