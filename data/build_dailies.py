"""Rebuilds the positions of the daily and of duels: `python data/build_dailies.py`."""

import gzip
from collections.abc import Iterator
from itertools import count
from random import Random

from misfortune.budget import Budget
from misfortune.hangman.board import Board
from misfortune.hangman.game import HIDDEN
from misfortune.hangman.puzzle import DIGEST_DIGITS, Puzzle, decisions
from misfortune.hangman.solver import Solver
from misfortune.words.lexicon import Lexicon, WordSet
from misfortune_bot.bundled import bundled
from misfortune_data import dailies

SIZES = {dailies.DAYS: 1500, dailies.DUELS: 1000}
LENGTHS = (4, 5, 6, 7, 8)
WORDS = range(25, 251)
PARS = range(3, 9)
DECISIONS = 3
STEPS = 2000  # of search for par: counted, not timed, so that every machine makes the same table


def random_board(lexicon: Lexicon, rng: Random) -> Board:
    """Two to four letters, drawn as often as they occur, played against a random word."""
    secret, *others = (lexicon.word(rng.randrange(len(lexicon))) for _ in range(5))
    played = {rng.choice(word) for word in others[: rng.randint(2, 4)]}
    pattern = "".join(letter if letter in played else HIDDEN for letter in secret)
    return Board(pattern, "".join(sorted(played - set(secret))))


def alike(words: WordSet, others: WordSet) -> bool:
    """Three quarters of their words are the same."""
    return 4 * (words & others).bit_count() >= 3 * (words | others).bit_count()


def puzzles(lexicon: Lexicon, rng: Random) -> Iterator[Puzzle]:
    solver, tried, taken = Solver(lexicon), set[WordSet](), list[WordSet]()
    while True:
        board = random_board(lexicon, rng)
        words = board.words(lexicon)
        if words in tried or words.bit_count() not in WORDS or set(board.pattern) == {HIDDEN}:
            continue
        tried.add(words)
        if len(board.answers) < 2 or any(alike(words, others) for others in taken):
            continue
        solver.forget()
        par = solver.par(words, Budget(STEPS, count().__next__))
        if par.exact and par.high in PARS and decisions(solver, words) >= DECISIONS:
            taken.append(words)
            yield Puzzle(lexicon.digest[:DIGEST_DIGITS], board, par.high)


def main() -> None:
    rng = Random(0)
    sources = [puzzles(bundled(dailies.LIST)[length], rng) for length in LENGTHS]
    for table, size in SIZES.items():
        lines: list[str] = []
        while len(lines) < size:  # each run of five days has every length
            lines += [next(source).line for source in rng.sample(sources, len(sources))]
        table.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
        print(f"{table.name}: {len(lines):,} positions")


if __name__ == "__main__":
    main()
