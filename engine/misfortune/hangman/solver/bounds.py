"""Quick bounds on par, each of which saves a long search.

A plain strategy gives the upper one. The lower ones find a core, which is some of the words that
are too hard by themselves, or else 0.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from misfortune.budget import Budget
from misfortune.hangman.families import positions
from misfortune.hangman.solver.proofs import Answer, Index
from misfortune.vocab.lexicon import Lexicon, WordSet

WORDS_COMPARED = 30_000
GROUPS_KEPT = 300
SMALLEST_GROUP = 4


def worst_game(lexicon: Lexicon, words: WordSet, limit: int, budget: Budget) -> int:
    """Returns the most misses of a player who always guesses the letter that most words have.

    Ties go to the first in the alphabet, and counting stops at `limit`. The words are spelt out,
    so that a small family costs little however long the list is. Each sheds the letters guessed.
    """
    blanks = dict.fromkeys(map(ord, lexicon.alphabet), "-")
    showing = {letter: blanks | {ord(letter): "+"} for letter in lexicon.alphabet}
    worst, waiting = 0, [(0, list(lexicon.spell(words)))]
    while waiting and worst < limit:
        misses, family = waiting.pop()
        worst = max(worst, misses)
        if misses + len(family) - 1 <= worst:
            continue  # Each miss rules out a word, so this family holds no worse game.
        budget.check()
        counts = Counter(chain.from_iterable(map(set, family)))
        letter = max(lexicon.alphabet, key=lambda letter: counts.get(letter, 0))
        text, split = " ".join(family), defaultdict(list)
        boards, rests = text.translate(showing[letter]), text.replace(letter, "")
        for board, word in zip(boards.split(" "), rests.split(" "), strict=True):
            split[board].append(word)
        # The miss is played first, since it is the likeliest to hold the worst game.
        waiting += sorted((misses + ("+" not in board), rest) for board, rest in split.items())
    return worst


class Lookalikes:
    """Holds the largest groups of words that differ in one letter only.

    No guess tells more than one of `bills dills fills gills` from the others, so any set that
    holds n words of one group has a par of at least n - 1.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        words = islice(lexicon.spell(lexicon.everything), WORDS_COMPARED)
        numbers = {word: number for number, word in enumerate(words)}
        frames = Counter([word.replace(x, " ") for word in numbers for x in dict.fromkeys(word)])
        self._groups = Index()
        for frame, size in reversed(frames.most_common(GROUPS_KEPT)):
            if size >= SMALLEST_GROUP:
                filled = [frame.replace(" ", x) for x in lexicon.alphabet if x not in frame]
                self._groups.add(
                    sum(1 << numbers[word] for word in filled if word in numbers),
                    [(x, positions(frame, x) if x in frame else 0) for x in lexicon.alphabet],
                )

    def misses_forced(self, words: WordSet) -> int:
        return max([1, *((group & words).bit_count() for group in self._groups.fitting([]))]) - 1

    def core(self, words: WordSet, misses: int, answers: Iterable[Answer]) -> WordSet:
        """Finds just enough of one group to force more misses. The words fit the answers."""
        for group in self._groups.fitting(answers):
            if group.bit_count() <= misses + 1:
                break
            core = group & words
            if (spare := core.bit_count() - misses - 2) >= 0:
                for _ in range(spare):
                    core ^= first(core)
                return core
        return 0


def uncoverable(words: WordSet, having: list[WordSet], count: int, budget: Budget) -> WordSet:
    """Finds words of which one lacks any `count` letters, so that as many guesses can all miss.

    `having` holds the words of each letter on offer. Order does not matter here, so this is far
    quicker than the game.
    """
    having = [some for all_ in having if (some := all_ & words)]
    having.sort(key=int.bit_count, reverse=True)
    if sum(map(int.bit_count, having[:count])) < words.bit_count():
        return words
    uncovered = words
    for some in having[:count]:
        uncovered &= ~some
    if not uncovered:
        return 0
    budget.check()

    once = twice = thrice = 0
    for some in having:
        thrice |= twice & some
        twice |= once & some
        once |= some
    if once != words:
        return first(words ^ once)
    # One of each word's letters has to be chosen, so branch on a word that has few.
    awkward = once ^ twice or twice ^ thrice or words
    core = word = first(next(both for some in having if (both := some & awkward)))
    for chosen in [some for some in having if some & word]:
        having.remove(chosen)
        if not (rest := uncoverable(words ^ chosen, having, count - 1, budget)):
            return 0
        core |= rest
    return core


def first(words: WordSet) -> WordSet:
    return words & -words
