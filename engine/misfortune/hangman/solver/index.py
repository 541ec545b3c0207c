"""Sets of words, filed so that those which fit a board are found without trying the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from misfortune.vocab.lexicon import WordSet

Answer = tuple[str, int]
"""A letter and where it shows, as in a family."""


class Index:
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
