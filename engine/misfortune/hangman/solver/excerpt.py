"""Some words of a long list, numbered afresh, so that a set of them is a much shorter integer."""

import re
from dataclasses import replace
from operator import itemgetter

from misfortune.vocab.lexicon import Lexicon, WordSet


class Excerpt:
    def __init__(self, source: Lexicon, words: WordSet) -> None:
        self._numbers = _numbers(words)
        self._width = len(source)
        self._digits = itemgetter(*self._numbers)
        self.lexicon = replace(source, tiers=("".join(map(source.word, self._numbers)),))

    def inward(self, words: WordSet) -> WordSet:
        """Turns a set of the source's into the same words of the excerpt's."""
        digits = self._digits(f"{words:0{self._width}b}"[::-1])
        return int("".join(digits)[::-1], 2)

    def outward(self, words: WordSet) -> WordSet:
        """Turns a set of the excerpt's into the same words of the source's."""
        return sum(1 << self._numbers[number] for number in _numbers(words))


def _numbers(words: WordSet) -> list[int]:
    return [digit.start() for digit in re.finditer("1", f"{words:b}"[::-1])]
