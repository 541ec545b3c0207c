"""The words of one length, numbered so that any set of them is one integer."""

import hashlib
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import chain, compress
from operator import or_
from typing import NamedTuple
from weakref import WeakValueDictionary

from misfortune.errors import MisfortuneError
from misfortune.vocab.language import ENGLISH, LANGUAGES, Language
from misfortune.vocab.letters import GAP, MAX_LENGTH, UNSTRESSED, bare, capitals

MAX_ALPHABET = 100

WordSet = int
"""Bit n stands for the lexicon's word n."""


class TooManyLetters(MisfortuneError):
    letters: int
    limit: int


class WordsErased(MisfortuneError):
    """The list was removed or replaced, and no open game kept its words."""


class Headword(NamedTuple):
    spelling: str
    clue: str  # empty if it has none


def letter_sets(letters: str, length: int, alphabet: str) -> dict[str, tuple[WordSet, ...]]:
    """Returns the words that have each letter at each position. `letters` is all of them joined."""
    codes = {ord(letter): code for code, letter in enumerate(alphabet)}
    columns = [
        letters[position::length].translate(codes).encode("latin-1")[::-1]
        for position in range(length)
    ]
    # Read as binary digits, a column with only one letter turned to 1 is that letter's set.
    return {
        letter: tuple(
            int(column.translate(b"0" * code + b"1" + b"0" * (255 - code)), 2) for column in columns
        )
        for code, letter in enumerate(alphabet)
    }


def members(words: WordSet) -> Iterator[int]:
    """Yields the number of each word in a set, the lowest first."""
    bits, number = f"{words:b}"[::-1], -1
    while (number := bits.find("1", number + 1)) >= 0:
        yield number


@dataclass(frozen=True)
class Lexicon:
    alphabet: str  # of the whole list, so that it gives nothing away about this length
    length: int
    tiers: tuple[str, ...]  # most familiar first; each is its words, sorted and run together
    # A line for each word in turn: its spelling if that is more than its letters, a tab, its clue.
    # It is empty if no word has either, and then leaves the stored form and the digest alone.
    glossary: str = ""
    language: Language = ENGLISH  # whose accents its words are played without

    def __len__(self) -> int:
        return len(self._letters) // self.length

    @property
    def everything(self) -> WordSet:
        return (1 << len(self)) - 1

    @cached_property
    def at(self) -> dict[str, tuple[WordSet, ...]]:
        """`at[letter][position]` is the words that have the letter there."""
        return letter_sets(self._letters, self.length, self.alphabet)

    @cached_property
    def having(self) -> dict[str, WordSet]:
        """`having[letter]` is the words that have the letter anywhere."""
        return {letter: reduce(or_, places) for letter, places in self.at.items()}

    @cached_property
    def gaps(self) -> dict[tuple[int, str], WordSet]:
        """`gaps[count, mark]` is the words that have that space or mark after so many letters."""
        return {place: words for place, words in self._marks.items() if GAP.match(place[1])}

    @cached_property
    def accents(self) -> dict[tuple[int, str], WordSet]:
        """`accents[position, letter]` is the words that have the accented letter there."""
        return {place: words for place, words in self._marks.items() if place not in self.gaps}

    @cached_property
    def _marks(self) -> dict[tuple[int, str], WordSet]:
        """Returns where the words' spellings have more than the letters that are played."""
        accents = self.language.accents
        marks = re.compile("|".join([f"{GAP.pattern}+", *accents]))
        bits: dict[tuple[int, str], bytearray] = defaultdict(lambda: bytearray(len(self) // 8 + 1))
        for number, line in enumerate(self.glossary.lower().split("\n")):
            shift = 0
            for mark in marks.finditer(line.partition("\t")[0]):
                bits[mark.start() + shift, mark[0]][number // 8] |= 1 << number % 8
                shift += len(accents.get(mark[0], "")) - len(mark[0])
        return {place: int.from_bytes(words, "little") for place, words in bits.items()}

    def accented(self, pattern: str, words: WordSet) -> str:
        """Returns the pattern with the accents that all of the words have on its letters."""
        letters = list(pattern)
        for (position, letter), there in self.accents.items():
            if not words & ~there and letters[position] == self.language.accents[letter]:
                letters[position] = letter
        return "".join(letters)

    def gapped_like(self, word: str) -> WordSet:
        """Returns the words that have the same gaps as this one."""
        one, words = self.find(word), self.everything
        for there in self.gaps.values():
            words &= there if one & there else ~there
        return words

    def headword(self, word: str) -> Headword:
        """Returns how a word is spelt, and its clue."""
        return next(self.headwords(self.find(word) if self.glossary else 0), Headword(word, ""))

    def headwords(self, words: WordSet) -> Iterator[Headword]:
        """Yields the spelling and the clue of each word in a set, most familiar first."""
        lines = self.glossary.split("\n", words.bit_length())
        for number in members(words):
            spelling, _, clue = (self.glossary and lines[number]).partition("\t")
            yield Headword(spelling or self.word(number), clue)

    def played(self, guess: str) -> str:
        """Returns the letters that a guess plays, whatever its capitals, accents and gaps."""
        guess = self.language.plain(bare(guess, turkish="ı" in self.alphabet))
        if self.alphabet == self.alphabet.translate(UNSTRESSED):  # A stored list may keep stress.
            guess = guess.translate(UNSTRESSED)
        return letters if self.gaps and len(letters := GAP.sub("", guess)) > 1 else guess

    def capitals(self, text: str) -> str:
        """Returns capitals that `played` reads as the same letters."""
        return capitals(text, turkish="ı" in self.alphabet)

    def spelt(self, guess: str) -> str:
        """Returns one of the words with its accents, and any other guess as it is."""
        return self.headword(guess).spelling if len(guess) > 1 else guess

    def printed(self, guess: str) -> str:
        return self.capitals(self.spelt(guess))

    def find(self, word: str) -> WordSet:
        """Returns the set of just that word, which is empty if the word is not here."""
        if len(word) != self.length or not set(word) <= self.at.keys():
            return 0
        words = self.everything
        for position, letter in enumerate(word):
            words &= self.at[letter][position]
        return words

    def word(self, number: int) -> str:
        return self._letters[number * self.length : (number + 1) * self.length]

    def spell(self, words: WordSet) -> Iterator[str]:
        """Yields the words of a set, most familiar first."""
        return map(self.word, members(words))

    def only(self, words: WordSet) -> "Lexicon":
        """Returns a lexicon of just those words, with the same alphabet, tiers and glossary."""
        chosen = [bit == "1" for bit in f"{words:0{len(self)}b}"[::-1]]
        each = iter(chosen)
        tiers = (
            "".join(compress(re.findall("." * self.length, tier), each)) for tier in self.tiers
        )
        glossary = _glossary(list(compress(self.glossary.split("\n"), chosen)))
        return replace(self, tiers=tuple(filter(None, tiers)), glossary=glossary)

    def most_familiar(self, words: WordSet) -> WordSet:
        """Returns those of the words that are in the first tier to have any."""
        count = 0
        for tier in self.tiers:
            count += len(tier) // self.length
            if familiar := words & ((1 << count) - 1):
                return familiar
        return 0

    @property
    def text(self) -> str:
        """Returns the stored form, which `parse_lexicon` reads."""
        code = "" if self.language is ENGLISH else f" {self.language.code}"
        words = "\n".join([self.alphabet, f"{self.length}{code}", *self.tiers])
        return f"{words}\n\n{self.glossary}" if self.glossary else words

    @property
    def size(self) -> int:
        """Returns about how many bytes it takes, once it is indexed."""
        index = len(self.alphabet) * self.length * (len(self) // 7 + 40)
        return index + sum(map(sys.getsizeof, {*self.tiers, self._letters, self.glossary}))

    @cached_property
    def digest(self) -> str:
        return _digest(self.text)

    @cached_property
    def _letters(self) -> str:
        return "".join(self.tiers)

    def __reduce__(self) -> tuple[Callable[[str], "Lexicon"], tuple[str]]:
        # Another process gets the words alone, and keeps its own index of them.
        return parse_lexicon, (self.text,)


_alive: WeakValueDictionary[str, Lexicon] = WeakValueDictionary()


def parse_lexicon(text: str) -> Lexicon:
    """Returns the copy that this process already holds, with its index, or else a new one."""
    digest = _digest(text)
    if (lexicon := _alive.get(digest)) is None:
        words, _, glossary = text.partition("\n\n")
        alphabet, heading, *tiers = words.split("\n")
        length, _, code = heading.partition(" ")
        language = LANGUAGES[code] if code else ENGLISH
        lexicon = _alive[digest] = Lexicon(alphabet, int(length), tuple(tiers), glossary, language)
    return lexicon


def lexicons(
    *tiers: Iterable[str],
    spellings: Mapping[str, str] | None = None,
    clues: Mapping[str, str] | None = None,
    language: Language = ENGLISH,
) -> dict[int, Lexicon]:
    """Returns a word list by length. Its words are distinct, the most familiar tier first."""
    spellings, clues = spellings or {}, clues or {}
    given: dict[str, str] = {}  # Outside English, this is the word that is kept for its letters.
    by_length: dict[int, list[list[str]]] = defaultdict(lambda: [[] for _ in tiers])
    for rank, tier in enumerate(tiers):
        for word in tier if language is ENGLISH else _new_as_played(tier, given, language):
            by_length[len(word)][rank].append(word)

    def glossary_line(played: str) -> str:
        word = given.get(played, played)
        spelling = spellings.get(word, word)
        return f"{spelling if spelling != played else ''}\t{clues.get(word, '')}".rstrip("\t")

    packed = {}
    for length in sorted(by_length.keys() & range(MAX_LENGTH + 1)):
        ranked = [sorted(tier) for tier in by_length[length] if tier]
        lines = list(map(glossary_line, chain(*ranked))) if given or spellings or clues else []
        packed[length] = tuple(map("".join, ranked)), _glossary(lines)
    alphabet = _alphabet(tier for joined, _ in packed.values() for tier in joined)
    return {length: Lexicon(alphabet, length, *each, language) for length, each in packed.items()}


def _new_as_played(words: Iterable[str], kept: dict[str, str], language: Language) -> Iterator[str]:
    """Yields words without capitals or accents. Of two that are played alike, the first is kept."""
    for word in words:
        if (played := language.plain(word.lower())) not in kept:
            kept[played] = word
            yield played


def _glossary(lines: list[str]) -> str:
    return "\n".join(lines) if any(lines) else ""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _alphabet(texts: Iterable[str]) -> str:
    letters = set().union(*texts)
    if len(letters) > MAX_ALPHABET:
        raise TooManyLetters(len(letters), MAX_ALPHABET)
    return "".join(sorted(letters, key=partial(unicodedata.normalize, "NFD")))  # ñ follows n
