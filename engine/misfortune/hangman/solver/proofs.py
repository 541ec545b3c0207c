"""What a search has proved, kept in a bounded amount of memory."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from misfortune.hangman.par import Par
from misfortune.hangman.solver.index import Answer, Index
from misfortune.vocab.lexicon import WordSet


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
