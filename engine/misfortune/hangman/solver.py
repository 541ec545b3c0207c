"""Par, the best letter and the hardest family of any position, within a budget."""

from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.hangman.families import Family, families
from misfortune.hangman.par import Par
from misfortune.lexicon import Lexicon, WordSet


class Advice(NamedTuple):
    letter: str  # splits the words, and keeps the misses to `par.high`
    par: Par


class Solver:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._having = {letter: reduce(or_, at) for letter, at in lexicon.at.items()}
        self._known: dict[WordSet, tuple[int, int, str]] = {}

    def par(self, words: WordSet, budget: Budget) -> Par:
        with suppress(OutOfTime):
            rising = budget.share(0.5)
            while not self._wins(words, self._bounds(words)[0], rising):
                pass
        with suppress(OutOfTime):
            while (known := self._bounds(words))[0] < known[1]:
                self._wins(words, known[1] - 1, budget)
        return Par(*self._bounds(words)[:2])

    def best_letter(self, words: WordSet, budget: Budget) -> Advice:
        par = self.par(words, budget)
        return Advice(self._bounds(words)[2] or self._splitting(words)[0], par)

    def hardest_family(self, words: WordSet, letter: str, budget: Budget) -> tuple[Family, bool]:
        split = families(self.lexicon, words, letter)
        split.sort(key=lambda family: (-family.words.bit_count(), family.shown))
        pars = {family: self.par(family.words, budget.share(0.5)) for family in split}
        hardest = max(split, key=lambda family: pars[family].low + (not family.shown))
        return hardest, all(par.exact for par in pars.values())

    def gives_away(self, words: WordSet, guess: str, budget: Budget) -> Par:
        hit = self._having[guess] if len(guess) == 1 else self.lexicon.find(guess)
        if not words & ~hit:
            return Par(0, 0)
        before, after = self.par(words, budget.share(0.5)), self.par(words & ~hit, budget)
        return Par(int(after.low >= before.high), int(after.high >= before.low))

    def _splitting(self, words: WordSet) -> str:
        letters = [x for x in self._having if len(families(self.lexicon, words, x)) > 1]
        return "".join(sorted(letters, key=lambda x: -(words & self._having[x]).bit_count()))

    def _bounds(self, words: WordSet) -> tuple[int, int, str]:
        return self._known.get(words) or (0, min(words.bit_count() - 1, len(self._having)), "")

    def _wins(self, words: WordSet, misses: int, budget: Budget) -> bool:
        low, high, letter = self._bounds(words)
        if not low <= misses < high:
            return misses >= high
        budget.check()
        found = self._search(words, misses, budget)
        self._known[words] = (low, misses, found) if found else (misses + 1, high, letter)
        return bool(found)

    def _search(self, words: WordSet, misses: int, budget: Budget) -> str:
        letters = self._splitting(words)
        counts = [(words & self._having[x]).bit_count() for x in letters[: misses + 1]]
        if sum(counts) < words.bit_count() and len(letters) > misses:
            return ""
        for letter in letters:
            rest = words & ~self._having[letter]
            if letter == letters[0] and not self._wins(rest, misses, budget):
                return ""
            if not rest or self._wins(rest, misses - 1, budget):
                split = families(self.lexicon, words, letter)
                return letter if all(self._wins(f.words, misses, budget) for f in split) else ""
        return ""
