"""Keeps the books and the set positions that a change to the word lists leaves true.

Both are tied to a lexicon's digest, which changes even when a word only moves to another tier.
"""

from misfortune.hangman.board import Board
from misfortune.hangman.puzzle import DIGEST_DIGITS, Puzzle
from misfortune.words.language import LISTS
from misfortune.words.lexicon import Lexicon, lexicons
from misfortune_data import book, dailies
from misfortune_data.words import tiers

Lists = dict[str, dict[int, Lexicon]]


def saved_lists() -> Lists:
    """Reads the lists as their files now stand, where `bundled` would remember the old ones."""
    return {name: lexicons(*tiers("en", count)) for name, count in LISTS.items()}


def carry_over(before: Lists, after: Lists) -> None:
    for name, lengths in after.items():
        for length, new in lengths.items():
            if old := before[name].get(length):
                rename_book(old, new)
            if not book.path("en", new.digest).exists():
                print(f"To do: python data/build_book.py {name} --length {length}")
    for table in dailies.days("en"), dailies.duels("en"):
        puzzles = [
            restamped(puzzle, before[dailies.LIST], after[dailies.LIST])
            for puzzle in map(Puzzle.parse, dailies.lines(table))
        ]
        dailies.write(table, [puzzle.line for puzzle in puzzles])


def rename_book(old: Lexicon, new: Lexicon) -> None:
    """A book holds boards, so it is true of the same words in any order."""
    same = set(old.spell(old.everything)) == set(new.spell(new.everything))
    if same and book.path("en", old.digest).exists():
        book.path("en", old.digest).rename(book.path("en", new.digest))


def restamped(puzzle: Puzzle, before: dict[int, Lexicon], after: dict[int, Lexicon]) -> Puzzle:
    """A position whose words have changed is left stale, for `build_dailies.py` to replace."""
    length = len(puzzle.board.pattern)
    old, new = before[length], after[length]
    if old.digest.startswith(puzzle.digest) and fit(puzzle.board, old) == fit(puzzle.board, new):
        return puzzle._replace(digest=new.digest[:DIGEST_DIGITS])
    return puzzle


def fit(board: Board, lexicon: Lexicon) -> set[str]:
    return set(lexicon.spell(board.words(lexicon)))
