"""Writes a language's positions for the daily and for duels.

It replaces only the stale ones, each in its place, so that every other day keeps its daily.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from misfortune.budget import Budget
from misfortune.hangman.board import Board
from misfortune.hangman.game import HIDDEN
from misfortune.hangman.puzzle import DIGEST_DIGITS, Puzzle, decisions
from misfortune.hangman.solver import Solver
from misfortune.vocab.language import Language
from misfortune.vocab.lexicon import Lexicon, WordSet
from misfortune_bot.bundled import bundled
from misfortune_data import dailies
from sources import recipe

WORDS = range(25, 251)
PARS = range(3, 9)
DECISIONS = 3
STEPS = 2000  # of search for par: counted, not timed, so that every machine makes the same table
TRIES = 20_000  # boards in a row that are no good, before a length is taken to have no more


def random_board(lexicon: Lexicon, rng: Random) -> Board:
    """Two to four letters, drawn as often as they occur, played against a random word."""
    secret, *others = (lexicon.word(rng.randrange(len(lexicon))) for _ in range(5))
    played = {rng.choice(word) for word in others[: rng.randint(2, 4)]}
    pattern = "".join(letter if letter in played else HIDDEN for letter in secret)
    return Board(pattern, "".join(sorted(played - set(secret))))


def alike(words: WordSet, others: WordSet) -> bool:
    """Three quarters of their words are the same."""
    return 4 * (words & others).bit_count() >= 3 * (words | others).bit_count()


def puzzles(lexicon: Lexicon, kept: list[Puzzle], rng: Random) -> Iterator[Puzzle]:
    """Yields new positions, unlike each other and unlike those that are kept."""
    solver, tried = Solver(lexicon), set[WordSet]()
    taken = [each.board.words(lexicon) for each in kept if lexicon.digest.startswith(each.digest)]
    tries = 0
    while (tries := tries + 1) < TRIES:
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
            tries = 0
            yield Puzzle(lexicon.digest[:DIGEST_DIGITS], board, par.high)
    raise SystemExit(
        f"Words of {lexicon.length} letters give only {len(taken)} positions. "
        "Ask for fewer of them in the `lengths` of language.toml."
    )


def write_positions(language: Language) -> None:
    rng, code, lexicons = Random(0), language.code, bundled(dailies.LIST, language)
    lengths = recipe(code)["lengths"]
    sizes = {
        dailies.days(code): recipe(code)["dailies"],
        dailies.duels(code): recipe(code)["duels"],
    }
    tables = {
        table: list(map(Puzzle.parse, dailies.lines(table))) if table.exists() else []
        for table in sizes
    }
    saved = [puzzle for table in tables.values() for puzzle in table]
    sources = {length: puzzles(lexicons[length], saved, rng) for length in lengths}

    def current(puzzle: Puzzle) -> Puzzle:
        length = len(puzzle.board.pattern)
        return (
            puzzle if lexicons[length].digest.startswith(puzzle.digest) else next(sources[length])
        )

    for table, old in tables.items():
        new = list(map(current, old))
        while len(new) < sizes[table]:  # Each run of days has every length.
            new += [next(sources[length]) for length in rng.sample(lengths, len(lengths))]
        dailies.write(table, [puzzle.line for puzzle in new])
        print(f"{table.name}: {len(new):,} positions, {len(set(new) - set(old)):,} of them new")
