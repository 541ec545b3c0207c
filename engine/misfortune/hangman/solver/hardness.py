"""Two quick proofs that a set of words is hard, each of which saves a long search."""

from collections import defaultdict
from itertools import islice

from misfortune.budget import Budget
from misfortune.words.lexicon import Lexicon, WordSet

WORDS_COMPARED = 30_000
GROUPS_KEPT = 100
SMALLEST_GROUP = 4


def lookalikes(lexicon: Lexicon) -> list[tuple[int, WordSet]]:
    """The largest groups of words that differ in one letter only, with their sizes, largest first.

    No guess tells more than one of `bills dills fills gills` from the others, so any set that
    holds n words of one group has a par of at least n - 1.
    """
    groups = defaultdict(list)
    for number, word in enumerate(islice(lexicon.spell(lexicon.everything), WORDS_COMPARED)):
        for letter in dict.fromkeys(word):
            groups[word.replace(letter, "\n")].append(number)
    large = [group for group in groups.values() if len(group) >= SMALLEST_GROUP]
    large.sort(key=len, reverse=True)
    return [(len(group), sum(1 << number for number in group)) for group in large[:GROUPS_KEPT]]


def can_cover(words: WordSet, having: list[WordSet], count: int, budget: Budget) -> bool:
    """Whether `count` letters can be chosen so that each word has one of them.

    `having` holds the words of each letter on offer. If no such choice exists, the house can call
    any `count` guesses misses. Order does not matter here, so this is far quicker than the game.
    """
    having = [some for all_ in having if (some := all_ & words)]
    having.sort(key=int.bit_count, reverse=True)
    if sum(map(int.bit_count, having[:count])) < words.bit_count():
        return False
    uncovered = words
    for some in having[:count]:
        uncovered &= ~some
    if not uncovered:
        return True
    budget.check()

    once = twice = thrice = 0
    for some in having:
        thrice |= twice & some
        twice |= once & some
        once |= some
    if once != words:
        return False
    # One of each word's letters has to be chosen, so branch on a word that has few.
    awkward = once ^ twice or twice ^ thrice or words
    awkward = next(both for some in having if (both := some & awkward))
    word = awkward & -awkward
    for chosen in [some for some in having if some & word]:
        having.remove(chosen)
        if can_cover(words ^ chosen, having, count - 1, budget):
            return True
    return False
