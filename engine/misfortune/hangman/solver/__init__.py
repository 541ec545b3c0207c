"""Par, the best letter and the hardest family of any position, within a budget."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.hangman.families import Family, families
from misfortune.hangman.par import Par
from misfortune.hangman.solver.bounds import worst_game
from misfortune.hangman.solver.proofs import Proof
from misfortune.hangman.solver.search import MEMORY, Search
from misfortune.vocab.lexicon import Lexicon, WordSet

RECENT_POSITIONS = 32
NEAR = 2  # bounds this close are halved at once, since one test may then settle par
FAMILIES_RECALLED = 16  # the largest; the rest are quicker to search than to look up


class Advice(NamedTuple):
    letter: str  # splits the words, and keeps the misses to `par.high`
    par: Par


class Solver:
    """Never raises `OutOfTime`: when a budget runs out, it answers with what it has proved.

    Given time enough, no answer depends on the book or on what was asked before.
    """

    def __init__(
        self, lexicon: Lexicon, book: Mapping[WordSet, Proof] | None = None, memory: int = MEMORY
    ) -> None:
        self.lexicon = lexicon
        self.search = Search(lexicon, book or {}, memory)
        self._recent: deque[tuple[WordSet, Proof]] = deque(maxlen=RECENT_POSITIONS)
        self._played_out: WordSet = 0

    def forget(self) -> None:
        """Drops all that was proved, apart from the book."""
        self.search.forget()
        self._recent.clear()
        self._played_out = 0

    def par(self, words: WordSet, budget: Budget) -> Par:
        *_, par = self.narrowing(words, budget)
        return par

    def quick_par(self, words: WordSet, budget: Budget) -> Par:
        """Bounds par with no search: above by the commonest letters, and below by lookalikes."""
        low, high, letter = self._recall(words)
        if low < high and words != self._played_out:
            with suppress(OutOfTime):
                if (worst := worst_game(self.lexicon, words, high, budget)) < high:
                    high, letter = worst, splitting_letters(self.lexicon, words)[0]
                low = max(low, self.search.lookalikes.misses_forced(words))
                self.search.proofs.add(words, Proof(low, high, letter))
                self._played_out = words
        return Par(low, high)

    def narrowing(self, words: WordSet, budget: Budget) -> Iterator[Par]:
        """Yields the bounds on par, first with no search and then after each step of one."""
        yield self._recall(words).par
        yield self.quick_par(words, budget)
        proof = self.search.proofs.of(words)
        # Rising from below is the quickest way to the exact figure. If that takes too long, the
        # upper bound matters most, and halving the gap puts off the slow tests, those near par.
        for rising, time in (True, budget.share(0.5)), (False, budget):
            with suppress(OutOfTime):
                while proof.low < proof.high:
                    far = proof.high - proof.low > NEAR
                    misses = proof.low if rising and far else (proof.low + proof.high) // 2
                    self.search.wins(words, misses, time)
                    proof = self.search.proofs.of(words)
                    yield proof.par
            self.search.proofs.add(words, proof)  # A search that was cut short may forget it.
        self._recent.append((words, proof))

    def best_letter(self, words: WordSet, budget: Budget) -> Advice:
        """Returns the commonest of the best letters, for two words or more."""
        par = self.par(words, budget)
        letters = splitting_letters(self.lexicon, words)
        proved = self.search.proofs.of(words).letter or letters[0]
        with suppress(OutOfTime):
            for letter in letters[: letters.index(proved)]:
                if self._keeps_to(words, letter, par.high, budget):
                    return Advice(letter, par)
        return Advice(proved, par)

    def hardest_family(self, words: WordSet, letter: str, budget: Budget) -> tuple[Family, bool]:
        """Returns the family that forces the most misses, and whether that was proved.

        A miss of this letter counts. Ties go to the largest, and then to the lowest mask.
        """
        split = families(self.lexicon, words, letter)
        split.sort(key=lambda family: (-family.words.bit_count(), family.shown))
        for family in split[:FAMILIES_RECALLED]:
            self._recall(family.words)
        forced = [self.search.proofs.of(members).low + (not shown) for shown, members in split]
        # The leader's own par is never needed, only that no rival can overtake it.
        leader = forced.index(max(forced))
        rivals = [rival for rival in reversed(range(len(split))) if rival != leader]
        with suppress(OutOfTime):
            while rivals:
                rival = rivals[-1]
                shown, members = split[rival]
                most = forced[leader] - (rival < leader)
                if self.search.wins(members, most - (not shown), budget):
                    rivals.pop()
                else:
                    forced[rival] = most + 1
                    rivals[-1], leader = leader, rival
        return split[leader], not rivals

    def gives_away(self, words: WordSet, guess: str, par: Par, budget: Budget) -> Par:
        """Returns what a letter or a whole word adds to the words' own `par`: a miss, or none."""
        with suppress(OutOfTime):
            if not self._keeps_to(words, guess, par.high, budget):
                return Par(1, 1)
            if self._keeps_to(words, guess, par.low, budget):
                return Par(0, 0)
        return Par(0, 1)

    def _keeps_to(self, words: WordSet, guess: str, misses: int, budget: Budget) -> bool:
        """Says whether the words can still be won with so many misses, after this guess."""
        # No family is harder than the words, so only the guess's miss can add to their par.
        hits = self.lexicon.find(guess) if len(guess) > 1 else self.lexicon.having.get(guess, 0)
        if not (left := words & ~hits):
            return True
        self._recall(left)
        return self.search.wins(left, misses - 1, budget)

    def _recall(self, words: WordSet) -> Proof:
        """Returns what follows from the book and from recent positions, with no search."""
        low, high, letter = self.search.proofs.of(words)
        if low == high:
            return Proof(low, high, letter)
        high = min(high, most_misses(self.lexicon, words))
        for other, proof in chain(self.search.book.items(), self._recent):
            if proof.low > low:
                # Each word that is taken from a set lowers its par by one at most.
                low = max(low, proof.low - (other ^ (other & words)).bit_count())
            if (
                proof.high < high
                and words & other == words
                and proof.letter
                and splits(self.lexicon, words, proof.letter)
            ):
                high, letter = proof.high, proof.letter
        self.search.proofs.add(words, proof := Proof(low, high, letter))
        return proof


def splits(lexicon: Lexicon, words: WordSet, letter: str) -> bool:
    """Says whether the letter tells some of the words from others."""
    return any(0 != there & words != words for there in lexicon.at[letter])


def splitting_letters(lexicon: Lexicon, words: WordSet) -> list[str]:
    """Returns the letters that split the words, the commonest first."""
    letters = [letter for letter in lexicon.alphabet if splits(lexicon, words, letter)]
    return sorted(letters, key=lambda letter: (words & ~lexicon.having[letter]).bit_count())


def most_misses(lexicon: Lexicon, words: WordSet) -> int:
    """Bounds par: a miss uses up a word and a splitting letter, and not every letter can miss."""
    letters = sum(splits(lexicon, words, letter) for letter in lexicon.alphabet)
    return min(words.bit_count() - 1, letters, len(lexicon.alphabet) - 1)
