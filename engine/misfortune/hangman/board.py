"""A position as a player sees it, which is also how the book and the dailies store one."""

from typing import NamedTuple

from misfortune.hangman.families import narrow, positions
from misfortune.hangman.game import HIDDEN
from misfortune.vocab.lexicon import Lexicon, WordSet


class Board(NamedTuple):
    pattern: str
    missed: str

    @classmethod
    def of(cls, lexicon: Lexicon, words: WordSet) -> "Board":
        """The board on which every letter that does not split the words has been played."""
        pattern, missed = [HIDDEN] * lexicon.length, ""
        for letter, at in lexicon.at.items():
            found = [there & words for there in at]
            if not any(found):
                missed += letter
            elif set(found) <= {0, words}:
                pattern = [letter if has else old for has, old in zip(found, pattern, strict=True)]
        return cls("".join(pattern), missed)

    @property
    def answers(self) -> tuple[tuple[str, int], ...]:
        """Each letter that was played, with where it shows."""
        letters = dict.fromkeys(self.pattern.replace(HIDDEN, "") + self.missed)
        return tuple((letter, positions(self.pattern, letter)) for letter in letters)

    def words(self, lexicon: Lexicon) -> WordSet:
        """The words that fit. A letter that shows is in none of the hidden places."""
        words = lexicon.everything
        for letter, shown in self.answers:
            words = narrow(lexicon, words, letter, shown)
        return words
