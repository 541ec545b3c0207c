"""The words of one length, numbered so that any set of them is one integer."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from misfortune.errors import MisfortuneError

MAX_LENGTH = 32
MAX_ALPHABET = 100

WordSet = int
"""Bit n stands for the lexicon's word n."""


class TooManyLetters(MisfortuneError):
    letters: int
    limit: int


@dataclass(frozen=True)
class Lexicon:
    alphabet: str  # of the whole list, so that it gives nothing away about this length
    length: int
    tiers: tuple[str, ...]  # most familiar first; each is its words, sorted and run together

    def __len__(self) -> int:
        return len(self._letters) // self.length

    @property
    def everything(self) -> WordSet:
        return (1 << len(self)) - 1

    @cached_property
    def at(self) -> dict[str, tuple[WordSet, ...]]:
        """`at[letter][position]`: the words that have the letter there."""
        codes = {ord(letter): code for code, letter in enumerate(self.alphabet)}
        columns = [
            self._letters[position :: self.length].translate(codes).encode("latin-1")[::-1]
            for position in range(self.length)
        ]
        # Read as binary digits, a column with only one letter turned to 1 is that letter's set.
        return {
            letter: tuple(
                int(column.translate(b"0" * code + b"1" + b"0" * (255 - code)), 2)
                for column in columns
            )
            for code, letter in enumerate(self.alphabet)
        }

    def find(self, word: str) -> WordSet:
        """The set of just that word: empty if it is not here."""
        if len(word) != self.length or not set(word) <= self.at.keys():
            return 0
        words = self.everything
        for position, letter in enumerate(word):
            words &= self.at[letter][position]
        return words

    def word(self, number: int) -> str:
        return self._letters[number * self.length : (number + 1) * self.length]

    def spell(self, words: WordSet) -> Iterator[str]:
        """The words of a set, most familiar first."""
        bits = f"{words:b}"[::-1]
        number = -1
        while (number := bits.find("1", number + 1)) >= 0:
            yield self.word(number)

    def most_familiar(self, words: WordSet) -> WordSet:
        """Those of the words that are in the first tier to have any."""
        count = 0
        for tier in self.tiers:
            count += len(tier) // self.length
            if familiar := words & ((1 << count) - 1):
                return familiar
        return 0

    @property
    def text(self) -> str:
        """The stored form, which `parse_lexicon` reads."""
        return "\n".join([self.alphabet, str(self.length), *self.tiers])

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def _letters(self) -> str:
        return "".join(self.tiers)

    def __reduce__(self) -> tuple[Callable[[str], "Lexicon"], tuple[str]]:
        # Another process gets the words alone, and keeps its own index of them.
        return parse_lexicon, (self.text,)


@lru_cache(maxsize=16)
def parse_lexicon(text: str) -> Lexicon:
    alphabet, length, *tiers = text.split("\n")
    return Lexicon(alphabet, int(length), tuple(tiers))


def lexicons(*tiers: Iterable[str]) -> dict[int, Lexicon]:
    """A word list by length. Its words are distinct and folded, the most familiar tier first."""
    by_length: dict[int, list[list[str]]] = defaultdict(lambda: [[] for _ in tiers])
    for rank, tier in enumerate(tiers):
        for word in tier:
            by_length[len(word)][rank].append(word)
    packed = {
        length: tuple("".join(sorted(tier)) for tier in by_length[length] if tier)
        for length in sorted(by_length)
        if length <= MAX_LENGTH
    }
    alphabet = _alphabet([tier for tiers in packed.values() for tier in tiers])
    return {length: Lexicon(alphabet, length, tiers) for length, tiers in packed.items()}


def _alphabet(texts: Sequence[str]) -> str:
    letters = set().union(*texts)
    if len(letters) > MAX_ALPHABET:
        raise TooManyLetters(len(letters), MAX_ALPHABET)
    return "".join(sorted(letters, key=partial(unicodedata.normalize, "NFD")))  # ñ follows n
