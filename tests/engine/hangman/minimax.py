"""Hangman solved with no pruning and no bitsets, for the solver to be held to."""

from collections import defaultdict
from functools import cache
from random import Random


@cache
def shown(word, letter):
    return sum(1 << n for n, each in enumerate(word) if each == letter)


def split(words, letter):
    by_mask = defaultdict(set)
    for word in words:
        by_mask[shown(word, letter)].add(word)
    return {mask: frozenset(family) for mask, family in by_mask.items()}


def cost(words, guess):
    """The misses that a perfect house forces after a guess, that one included."""
    if len(guess) > 1:
        return 1 + par(words - {guess})
    return max((not mask) + par(family) for mask, family in split(words, guess).items())


def splitting(words):
    return [letter for letter in sorted(set("".join(words))) if len(split(words, letter)) > 1]


@cache
def par(words):
    return min((cost(words, letter) for letter in splitting(words)), default=0)


def worst_game(words, alphabet):
    """The most misses of a player who always guesses the commonest letter that splits the words."""
    if len(words) == 1:
        return 0
    letters = sorted(splitting(words), key=alphabet.index)
    letter = max(letters, key=lambda letter: sum(letter in word for word in words))
    return max((not mask) + worst_game(x, alphabet) for mask, x in split(words, letter).items())


def small_list(seed):
    """From 2 to 45 words. Most differ from another in one letter, which makes a list hard."""
    rng = Random(seed)
    alphabet = rng.choice(["abcdefghi", "añéßøz", "абвгдежз", "abcd"])
    length = rng.randint(2, 5)
    count = min(rng.randint(2, 45), len(alphabet) ** length)
    words = ["".join(rng.choices(alphabet, k=length))]
    while len(set(words)) < count:
        word = list(rng.choice(words))
        for _ in range(rng.choice([1, 1, 1, length])):
            word[rng.choice([0, rng.randrange(length)])] = rng.choice(alphabet)
        words.append("".join(word))
    return frozenset(words)
