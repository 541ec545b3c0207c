"""An opening book: the slow proofs about one lexicon, made once and kept as text.

A line is `pattern,missed letters,low,high,letter`. The first is about all the words.
"""

from collections.abc import Mapping

from misfortune.hangman.board import Board
from misfortune.hangman.solver.proofs import Proof
from misfortune.vocab.lexicon import Lexicon, WordSet


def book_text(lexicon: Lexicon, book: Mapping[WordSet, Proof]) -> str:
    """Every position has to be one that letters alone lead to."""
    largest_first = sorted(book, key=int.bit_count, reverse=True)
    lines = [(*Board.of(lexicon, words), *book[words]) for words in largest_first]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def parse_book(lexicon: Lexicon, text: str) -> dict[WordSet, Proof]:
    return {board.words(lexicon): proof for board, proof in map(parse_line, text.splitlines())}


def parse_line(line: str) -> tuple[Board, Proof]:
    pattern, missed, low, high, letter = line.split(",")
    return Board(pattern, missed), Proof(int(low), int(high), letter)
