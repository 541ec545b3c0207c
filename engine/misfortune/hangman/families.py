"""A letter splits words into families, by where it stands in them."""

from typing import NamedTuple

from misfortune.errors import MisfortuneError
from misfortune.vocab.lexicon import Lexicon, WordSet

# Words times families, which is the bits that a move takes. Bundled lists need under 4 million.
MAX_SPLIT = 200_000_000


class TooManyFamilies(MisfortuneError):
    words: int
    length: int
    limit: int


class Family(NamedTuple):
    shown: int  # bit n is set if the letter stands at position n, so 0 is a miss
    words: WordSet


def families(lexicon: Lexicon, words: WordSet, letter: str) -> list[Family]:
    """Returns every family that has words."""
    split, most = [(0, words)], MAX_SPLIT // len(lexicon)
    for position, there in enumerate(lexicon.at.get(letter, ())):
        finer = []
        for shown, members in split:
            if hit := members & there:
                finer.append((shown | 1 << position, hit))
                members ^= hit
            if members:
                finer.append((shown, members))
        split = finer
        if len(split) > most:
            raise TooManyFamilies(len(lexicon), lexicon.length, most)
    return [Family(*family) for family in split]


def by_size(family: Family) -> tuple[int, int, int]:
    """Sorts the largest family first and, of those tied, the one that shows least."""
    return -family.words.bit_count(), family.shown.bit_count(), family.shown


def narrow(lexicon: Lexicon, words: WordSet, letter: str, shown: int) -> WordSet:
    """Returns the one family that has the letter at exactly those positions. It may be empty."""
    for position, there in enumerate(lexicon.at.get(letter, ())):
        words &= there if shown >> position & 1 else ~there
    return words


def positions(word: str, letter: str) -> int:
    """Returns where the letter stands in the word, as a family shows it."""
    return sum(1 << position for position, each in enumerate(word) if each == letter)
