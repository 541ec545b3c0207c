"""What a search has proved: kept in a bounded amount of memory, or as text in an opening book."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from misfortune.hangman.board import Board
from misfortune.hangman.par import Par
from misfortune.vocab.lexicon import Lexicon, WordSet

Answer = tuple[str, int]
"""A letter and where it shows, as in a family."""


class Index:
    """Files sets of words, so that those which fit a board are found without trying the rest."""

    def __init__(self) -> None:
        self._sets: list[WordSet] = []
        self._filed: dict[Answer, int] = defaultdict(int)  # Bit n stands for set n.

    def __len__(self) -> int:
        return len(self._sets)

    def add(self, words: WordSet, answers: Iterable[Answer]) -> None:
        bit, filed = 1 << len(self._sets), self._filed
        self._sets.append(words)
        for answer in answers:
            filed[answer] |= bit

    def fitting(self, answers: Iterable[Answer]) -> Iterator[WordSet]:
        """Yields the sets that were filed under all of the answers, the latest first."""
        found, filed = (1 << len(self._sets)) - 1, self._filed
        for answer in answers:
            found &= filed[answer]
        while found:
            number = found.bit_length() - 1
            yield self._sets[number]
            found ^= 1 << number

    def halve(self) -> None:
        """Drops the older half of the sets."""
        dropped = (len(self._sets) + 1) // 2
        del self._sets[:dropped]
        for answer in self._filed:
            self._filed[answer] >>= dropped


class Proof(NamedTuple):
    """Par is from `low` to `high`, and `letter` keeps the misses to `high`."""

    low: int
    high: int
    letter: str = ""  # empty if any letter that splits the words will do

    @property
    def par(self) -> Par:
        return Par(self.low, self.high)


class Proofs:
    """Holds the book and about `room` more positions, and as many cores.

    A core is a set that is lost with so many misses, and so loses any set that holds it.
    """

    def __init__(self, book: Mapping[WordSet, Proof], room: int) -> None:
        self._book = book
        self._room = room
        self._positions: dict[WordSet, Proof] = {}
        self._cores: dict[int, Index] = defaultdict(Index)
        self._core_count = 0

    def __len__(self) -> int:
        return len(self._positions) + self._core_count

    def of(self, words: WordSet) -> Proof:
        """Returns what is known so far. If nothing else, each miss rules out a word."""
        return (
            self._positions.get(words) or self._book.get(words) or Proof(0, words.bit_count() - 1)
        )

    def add(self, words: WordSet, proof: Proof) -> None:
        if len(self._positions) > self._room:
            large = sorted(self._positions, key=int.bit_count, reverse=True)[: self._room // 2]
            self._positions = {kept: self._positions[kept] for kept in large}
        self._positions[words] = proof

    def core_in(self, words: WordSet, misses: int, answers: Iterable[Answer]) -> WordSet:
        """Returns a core that the words hold, or 0. The words fit the answers."""
        for core in self._cores[misses].fitting(answers):
            if core & words == core:
                return core
        return 0

    def add_core(self, core: WordSet, misses: int, answers: Iterable[Answer]) -> None:
        if self._core_count > self._room:
            max(self._cores.values(), key=len).halve()
            self._core_count = sum(map(len, self._cores.values()))
        self._cores[misses].add(core, answers)
        self._core_count += 1


def book_text(lexicon: Lexicon, book: Mapping[WordSet, Proof]) -> str:
    """Returns a line for each position, `pattern,missed letters,low,high,letter`, largest first.

    Every position has to be one that letters alone lead to.
    """
    largest_first = sorted(book, key=int.bit_count, reverse=True)
    lines = [(*Board.of(lexicon, words), *book[words]) for words in largest_first]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def parse_book(lexicon: Lexicon, text: str) -> dict[WordSet, Proof]:
    return {board.words(lexicon): proof for board, proof in map(parse_line, text.splitlines())}


def parse_line(line: str) -> tuple[Board, Proof]:
    pattern, missed, low, high, letter = line.split(",")
    return Board(pattern, missed), Proof(int(low), int(high), letter)
