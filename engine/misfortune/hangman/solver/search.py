"""The question that the solver is built on: can these words be won with so many misses?

Most of the pruning comes of one fact. A subset is never harder than its set, since the set's
strategy wins it too. So one lost family, of any letter, loses the whole set.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.hangman.par import Par
from misfortune.hangman.solver.hardness import can_cover, lookalikes
from misfortune.words.lexicon import Lexicon, WordSet

MEMORY = 32 << 20
ENTRY_BYTES = 200  # what a remembered position takes, besides its words

# These change how long a search takes, and never its answer.
COVER_FROM = 2  # with fewer misses, the game is as quick to search as the cover
CROWD = 10  # words for each life, past which it pays to look for a lost family first
LETTERS_PROBED = 8
LONG_LIST = 3000  # a longer list renumbers each set that is sparse but not tiny
SPARSE = 8
TINY = 40


class Proof(NamedTuple):
    """Par is from `low` to `high`, and `letter` keeps the misses to `high`."""

    low: int
    high: int
    letter: str = ""  # empty if any letter that splits the words will do

    @property
    def par(self) -> Par:
        return Par(self.low, self.high)


Letters = list[tuple[int, WordSet, str]]
"""For each letter in play: how many words have it, those words, and the letter."""

_count = itemgetter(0)


class Search:
    """Remembers what it proves. When `memory` bytes are full, it forgets the smaller positions."""

    def __init__(
        self, lexicon: Lexicon, book: Mapping[WordSet, Proof], memory: int = MEMORY
    ) -> None:
        self.lexicon = lexicon
        self.book = book
        self._memory = memory
        self._size = len(lexicon)
        self._room = memory // (ENTRY_BYTES + self._size // 7)
        self._letters: Letters = [(0, reduce(or_, at), letter) for letter, at in lexicon.at.items()]
        self.forget()

    def forget(self) -> None:
        self.proofs = dict(self.book)
        self._inner: tuple[WordSet, Search] | None = None

    def proof(self, words: WordSet) -> Proof:
        """What is known so far. If nothing else, each miss rules out a word."""
        return self.proofs.get(words) or Proof(0, words.bit_count() - 1)

    def remember(self, words: WordSet, proof: Proof) -> None:
        if len(self.proofs) > len(self.book) + self._room:
            large = sorted(self.proofs, key=int.bit_count, reverse=True)[: self._room // 2]
            self.proofs = {**self.book, **{kept: self.proofs[kept] for kept in large}}
        self.proofs[words] = proof

    def wins(self, words: WordSet, misses: int, budget: Budget) -> bool:
        """Whether par is at most `misses`. Raises `OutOfTime`."""
        return self._wins(words, misses, self._letters, budget)

    def _wins(self, words: WordSet, misses: int, letters: Letters, budget: Budget) -> bool:
        low, high, letter = self.proofs.get(words) or (0, words.bit_count() - 1, "")
        if not low <= misses < high:
            return misses >= high
        budget.check()
        if self._size > LONG_LIST and TINY < words.bit_count() < self._size // SPARSE:
            winner = self._renumbered(words, misses, budget)
        else:
            winner = self._winner(words, misses, letters, budget)
        proof = Proof(low, misses, winner) if winner else Proof(misses + 1, high, letter)
        self.remember(words, proof)
        return bool(winner)

    def _renumbered(self, words: WordSet, misses: int, budget: Budget) -> str:
        """Searches the words in a list of their own, where a set is a much shorter integer."""
        spelt = list(self.lexicon.spell(words))
        if not self._inner or words & ~self._inner[0]:
            lexicon = replace(self.lexicon, tiers=("".join(spelt),))
            self._inner = words, Search(lexicon, {}, self._memory // 2)
        _, inner = self._inner
        words = sum(map(inner.lexicon.find, spelt))
        return inner.proof(words).letter if inner.wins(words, misses, budget) else ""

    def _winner(self, words: WordSet, misses: int, letters: Letters, budget: Budget) -> str:
        """A letter that splits the words and wins them, or "" if there is none."""
        risky: Letters = []
        for _, having, letter in letters:
            having &= words
            if having == words:
                for there in self.lexicon.at[letter]:
                    if 0 != there & words != words:
                        # It splits the words and cannot miss, so no letter is better.
                        won = self._hits_win(words, letter, misses, letters, budget)
                        return letter if won else ""
            elif having:
                risky.append((having.bit_count(), having, letter))
        risky.sort(key=_count, reverse=True)
        if len(risky) <= misses:
            return risky[0][2]
        return self._risky_winner(words, misses, risky, budget)

    def _risky_winner(self, words: WordSet, misses: int, risky: Letters, budget: Budget) -> str:
        """The same, where every letter that splits the words can miss. The commonest is first."""
        # The first misses + 1 guesses must between them be in every word, or all of them miss.
        size = words.bit_count()
        needed = size - sum(map(_count, risky[:misses]))
        if risky[misses][0] < needed or self._too_hard(words, misses, risky, budget):
            return ""
        crowded = size >= CROWD * (misses + 2)
        if crowded and not self._wins(words ^ risky[0][1], misses, risky, budget):
            return ""

        failed: list[WordSet] = []
        for count, having, letter in risky:
            if count < needed:
                break
            if any(having & other == having for other in failed):
                continue  # its miss leaves every word that a failed letter's miss left
            if self._wins(words ^ having, misses - 1, risky, budget):
                return letter if self._hits_win(having, letter, misses, risky, budget) else ""
            if not failed:
                # The set may well be lost, and one lost family is a shorter proof than all letters.
                for _, probed, common in risky[: LETTERS_PROBED if crowded else 1]:
                    if not self._hits_win(probed, common, misses, risky, budget):
                        return ""
            failed.append(having)
        return ""

    def _hits_win(
        self, having: WordSet, letter: str, misses: int, letters: Letters, budget: Budget
    ) -> bool:
        """Whether every family that shows the letter is won.

        They are split off one at a time, the larger side first, since a long list can have more
        families than memory holds. A part with few words is won however it splits.
        """
        at, parts = self.lexicon.at[letter], [(having, 0)]
        while parts:
            words, start = parts.pop()
            if words.bit_count() <= misses + 1:
                continue
            for position in range(start, len(at)):
                if 0 != (hit := words & at[position]) != words:
                    budget.check()
                    sides = sorted([hit, words ^ hit], key=int.bit_count)
                    parts += (sides[0], position + 1), (sides[1], position + 1)
                    break
            else:
                if not self._wins(words, misses, letters, budget):
                    return False
        return True

    def _too_hard(self, words: WordSet, misses: int, risky: Letters, budget: Budget) -> bool:
        if misses < COVER_FROM:
            return False
        for size, group in self._lookalikes:
            if size <= misses + 1:
                break
            if (group & words).bit_count() > misses + 1:
                return True
        return not can_cover(words, [having for _, having, _ in risky], misses + 1, budget)

    @cached_property
    def _lookalikes(self) -> list[tuple[int, WordSet]]:
        return lookalikes(self.lexicon)
