"""A plain strategy, whose worst game is a bound on par that takes no search."""

from collections import Counter, defaultdict
from itertools import chain

from misfortune.budget import Budget
from misfortune.vocab.lexicon import Lexicon, WordSet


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
