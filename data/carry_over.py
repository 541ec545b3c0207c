"""Keeps the books and the set positions that a change to the word lists leaves true.

Both are tied to a lexicon's digest, which changes even when a word only moves to another tier.
"""

from pathlib import Path

from misfortune.hangman.board import Board
from misfortune.hangman.puzzle import DIGEST_DIGITS, Puzzle
from misfortune.vocab.language import LISTS, Language
from misfortune.vocab.lexicon import Lexicon, lexicons
from misfortune_data import book, dailies
from misfortune_data.words import tiers

Lists = dict[str, dict[int, Lexicon]]


def saved_lists(language: Language) -> Lists:
    """Reads the lists as their files now stand, where `bundled` would remember the old ones."""
    return {
        name: lexicons(*tiers(language.code, count), language=language)
        for name, count in LISTS.items()
    }


def carry_over(language: Language, before: Lists, after: Lists) -> None:
    code = language.code
    for name, lengths in after.items():
        for length, new in lengths.items():
            if old := before[name].get(length):
                rename_book(code, old, new)
        if stale := [n for n, new in lengths.items() if not book.path(code, new.digest).exists()]:
            print("Books to build: --lists", name, "--lengths", *stale)
    for table in filter(Path.exists, [dailies.days(code), dailies.duels(code)]):
        puzzles = [
            restamped(puzzle, before[dailies.LIST], after[dailies.LIST])
            for puzzle in map(Puzzle.parse, dailies.lines(table))
        ]
        dailies.write(table, [puzzle.line for puzzle in puzzles])


def rename_book(code: str, old: Lexicon, new: Lexicon) -> None:
    """A book holds boards, so it is true of the same words in any order."""
    same = set(old.spell(old.everything)) == set(new.spell(new.everything))
    if same and book.path(code, old.digest).exists():
        book.path(code, old.digest).rename(book.path(code, new.digest))


def restamped(puzzle: Puzzle, before: dict[int, Lexicon], after: dict[int, Lexicon]) -> Puzzle:
    """A position whose words have changed is left stale, for `write_positions` to replace."""
    length = len(puzzle.board.pattern)
    old, new = before[length], after[length]
    if old.digest.startswith(puzzle.digest) and fit(puzzle.board, old) == fit(puzzle.board, new):
        return puzzle._replace(digest=new.digest[:DIGEST_DIGITS])
    return puzzle


def fit(board: Board, lexicon: Lexicon) -> set[str]:
    return set(lexicon.spell(board.words(lexicon)))
