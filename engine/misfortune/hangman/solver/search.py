"""The question that the solver is built on: can these words be won with so many misses?

Most of the pruning comes of one fact. A subset is never harder than its set, since the set's
strategy wins it too. So a search that fails returns a core: just the words that it failed on.
Any set that holds the core is lost too, and so is any guess whose miss would leave all of it.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from operator import itemgetter

from misfortune.budget import Budget
from misfortune.hangman.families import narrow
from misfortune.hangman.solver.bounds import Lookalikes, first, uncoverable
from misfortune.hangman.solver.proofs import Answer, Proof, Proofs
from misfortune.vocab.lexicon import Lexicon, WordSet, members

MEMORY = 32 << 20
ENTRY_BYTES = 150  # what a position or a core takes, besides its words

# These change how long a search takes, and never its answer.
LOOKALIKES_AFTER = 5  # losses; a search that only wins has no use for them
PATIENCE = 300  # steps spent on a position, after which a short proof of its loss is sought
LETTERS_PROBED = 3
LONG_LIST = 3000  # a longer list searches each set that is sparse but not tiny in an excerpt
SPARSE = 8
TINY = 40
EXCERPTS_KEPT = 16

Letters = list[tuple[int, WordSet, str]]
"""For each letter in play: how many words have it, those words, and the letter."""

Answers = tuple[Answer, ...]
"""Some answers that all the words of a position fit."""

Outcome = tuple[str, WordSet]
"""A letter and a core. If the core is empty, the letter splits the words and wins them."""

_count = itemgetter(0)


class Search:
    """Remembers what it proves, in about `memory` bytes, and as many again for its excerpts."""

    def __init__(
        self, lexicon: Lexicon, book: Mapping[WordSet, Proof], memory: int = MEMORY
    ) -> None:
        self.lexicon = lexicon
        self.book = book
        self._memory = memory
        self._size = len(lexicon)
        self._entry_bytes = ENTRY_BYTES + self._size // 7
        self._letters: Letters = [(0, words, x) for x, words in lexicon.having.items() if words]
        self.forget()

    @cached_property
    def lookalikes(self) -> Lookalikes:
        return Lookalikes(self.lexicon)

    def forget(self) -> None:
        self.proofs = Proofs(self.book, self._memory // self._entry_bytes // 2)
        self._excerpts: dict[WordSet, Excerpt] = {}
        self._steps = self._losses = 0

    def wins(self, words: WordSet, misses: int, budget: Budget) -> bool:
        """Tells whether par is at most `misses`. Raises `OutOfTime`."""
        low, high, letter = self.proofs.of(words)
        if not low <= misses < high:
            return misses >= high
        if core := self.core(words, misses, budget):
            self.proofs.add(words, Proof(misses + 1, high, letter))
        return not core

    def core(self, words: WordSet, misses: int, budget: Budget) -> WordSet:
        """Returns some of the words that force more than `misses`, or 0 if they can be won."""
        self._asked, self._budget = words, budget
        return self._core(words, misses, self._letters, tuple(self._answers(words)))

    def _core(self, words: WordSet, misses: int, letters: Letters, answers: Answers) -> WordSet:
        if core := self.proofs.core_in(words, misses, answers):
            return core
        low, high, _ = self.proofs.of(words)
        if not low <= misses < high:
            return words if misses < low else 0
        self._budget.check()
        self._steps += 1
        if self._losses >= LOOKALIKES_AFTER and (
            core := self.lookalikes.core(words, misses, answers)
        ):
            return self._lost(core, misses)
        if self._size > LONG_LIST and (region := self._region(words, answers)):
            letter, core = self._in_excerpt(region, words, misses)
        else:
            letter, core = self._solve(words, misses, letters, answers)
        if not core:
            self.proofs.add(words, Proof(low, misses, letter))
        return core

    def _solve(self, words: WordSet, misses: int, letters: Letters, answers: Answers) -> Outcome:
        risky: Letters = []
        for _, having, letter in letters:
            having &= words
            if having == words:
                if not self._shown(words, letter):
                    # It splits the words and cannot miss, so no letter is better.
                    return letter, self._hit_core(words, letter, misses, letters, answers)
            elif having:
                risky.append((having.bit_count(), having, letter))
        risky.sort(key=_count, reverse=True)
        if len(risky) <= misses:
            return risky[0][2], 0
        return self._take_risk(words, misses, risky, answers)

    def _take_risk(self, words: WordSet, misses: int, risky: Letters, answers: Answers) -> Outcome:
        """Solves words where every letter that splits them can miss. The commonest comes first."""
        hopeful, core, impatient_at = risky, 0, self._steps + PATIENCE
        while hopeful:
            if impatient_at and self._steps >= impatient_at:
                impatient_at = 0
                if lost := self._probe(words, misses, risky, answers):
                    return "", lost
            _, having, letter = hopeful[0]
            if misses:
                lost = self._core(words ^ having, misses - 1, risky, (*answers, (letter, 0)))
            else:
                lost = _word_with_fewest(words ^ having, risky)
            if not lost:
                # If a hit is lost, then so is the set, whatever letter is tried.
                return letter, self._hit_core(having, letter, misses, risky, answers)
            core |= lost
            hopeful = [each for each in hopeful if each[1] & lost]
        return "", self._lost(core, misses)

    def _probe(self, words: WordSet, misses: int, risky: Letters, answers: Answers) -> WordSet:
        """Looks for a shorter proof that the words are lost than a refutation of every letter."""
        if core := uncoverable(words, [each[1] for each in risky], misses + 1, self._budget):
            return self._lost(core, misses)
        for _, having, letter in risky[:LETTERS_PROBED]:
            if core := self._hit_core(having, letter, misses, risky, answers):
                return core
        return 0

    def _hit_core(
        self, having: WordSet, letter: str, misses: int, letters: Letters, answers: Answers
    ) -> WordSet:
        """Returns the core of a family that shows the letter, or 0 if all of them are won.

        They are split off one at a time, the larger side first, since a long list can have more
        families than memory holds. A part with few words is won however it splits.
        """
        at, parts = self.lexicon.at[letter], [(having.bit_count(), having, 0, 0)]
        while parts:
            size, words, start, shown = parts.pop()
            if size <= misses + 1:
                continue
            for position in range(start, len(at)):
                hit = words & at[position]
                if hit == words:
                    shown |= 1 << position
                elif hit:
                    self._budget.check()
                    count = hit.bit_count()
                    showing = count, hit, position + 1, shown | 1 << position
                    parts += sorted([showing, (size - count, words ^ hit, position + 1, shown)])
                    break
            else:
                if core := self._core(words, misses, letters, (*answers, (letter, shown))):
                    return core
        return 0

    def _lost(self, core: WordSet, misses: int) -> WordSet:
        """Remembers a new core, and returns it."""
        self._losses += 1
        self.proofs.add_core(core, misses, self._answers(core))
        return core

    def _answers(self, words: WordSet) -> list[Answer]:
        """Lists every answer that all of the words fit."""
        answers = []
        for _, having, letter in self._letters:
            having &= words
            if not having:
                answers.append((letter, 0))
            elif having == words and (shown := self._shown(words, letter)):
                answers.append((letter, shown))
        return answers

    def _shown(self, words: WordSet, letter: str) -> int:
        """Tells where a letter that is in every word stands, or 0 if the words differ in that."""
        shown = 0
        for position, there in enumerate(self.lexicon.at[letter]):
            if there := there & words:
                if there != words:
                    return 0
                shown |= 1 << position
        return shown

    def _region(self, words: WordSet, answers: Answers) -> WordSet:
        """Chooses a sparse set that holds the words, or 0 if they are best searched here.

        All the words that show the same letters make a good one, since other misses lead to it too.
        """
        sparse = self._size // SPARSE
        if not TINY < words.bit_count() < sparse:
            return 0
        alike = self.lexicon.everything
        for letter, shown in answers:
            if shown:
                alike = narrow(self.lexicon, alike, letter, shown)
        regions = (*self._excerpts, alike, self._asked)
        return next((r for r in regions if r & words == words and r.bit_count() < sparse), 0)

    def _in_excerpt(self, region: WordSet, words: WordSet, misses: int) -> Outcome:
        if region not in self._excerpts:
            self._excerpts[region] = Excerpt(self.lexicon, region, self._memory)
        self._drop_excerpts(keeping=region)
        excerpt = self._excerpts[region]
        words, steps = excerpt.inward(words), excerpt._steps
        core = excerpt.core(words, misses, self._budget)
        self._steps += excerpt._steps - steps
        if core:
            return "", self._lost(excerpt.outward(core), misses)
        return excerpt.proofs.of(words).letter, 0

    def _drop_excerpts(self, keeping: WordSet) -> None:
        """Drops the excerpts that have proved least, until the rest fit in memory."""
        held = {
            region: len(excerpt.proofs) * excerpt._entry_bytes
            for region, excerpt in self._excerpts.items()
            if region != keeping
        }
        while len(held) > EXCERPTS_KEPT or sum(held.values()) > self._memory // 2:
            least = min(held, key=held.__getitem__)
            del held[least], self._excerpts[least]


class Excerpt(Search):
    """Searches some words of a long list, numbered afresh so that their sets are short integers."""

    def __init__(self, source: Lexicon, words: WordSet, memory: int) -> None:
        self._numbers, self._width = list(members(words)), len(source)
        self._digits = itemgetter(*self._numbers)
        chosen = "".join(map(source.word, self._numbers))
        super().__init__(replace(source, tiers=(chosen,)), {}, memory)

    def inward(self, words: WordSet) -> WordSet:
        """Turns a set of the source's into the same words of the excerpt's."""
        digits = self._digits(f"{words:0{self._width}b}"[::-1])
        return int("".join(digits)[::-1], 2)

    def outward(self, words: WordSet) -> WordSet:
        """Turns a set of the excerpt's into the same words of the source's."""
        return sum(1 << self._numbers[number] for number in members(words))


def _word_with_fewest(words: WordSet, letters: Letters) -> WordSet:
    """Picks a word that has few of the letters, since it refutes all that it lacks."""
    for _, having, _ in reversed(letters):
        words = words & ~having or words
    return first(words)
