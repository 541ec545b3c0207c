"""From two files to the best word."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.errors import MalformedGrid, MalformedWords
from misfortune.grids.grid import Grid
from misfortune.grids.reader import read_grid
from misfortune.grids.search import Find, search
from misfortune.words.language import points
from misfortune.words.reader import LongWord, WordList, read_words

MAX_WORD = 15
SHORT_LIST = 100  # no more words than this are a puzzle's own, and all meant to be there


class File(NamedTuple):
    name: str
    text: str
    pasted: bool = False


@dataclass(frozen=True)
class Options:
    mode: str = "rows"
    language: str = "english"
    lenient: bool = False


@dataclass(frozen=True)
class Solution:
    grid: Grid
    grid_notes: list[str]
    wordlist: WordList
    options: Options
    finds: list[Find]

    @cached_property
    def points(self) -> dict[str, int]:
        """Of each word found, in the order found."""
        words = dict.fromkeys(find.word for find in self.finds)
        return {word: points(word, self.options.language) for word in words}

    @cached_property
    def ranking(self) -> list[str]:
        """The words found, best first. Of equals, the first found comes first."""
        return sorted(self.points, key=self.points.__getitem__, reverse=True)

    @cached_property
    def best(self) -> Find | None:
        return max(self.finds, key=self._worth, default=None)

    @property
    def ties(self) -> list[str]:
        """The other words that are worth as much as the best."""
        ranking = self.ranking
        return [word for word in ranking[1:] if self.points[word] == self.points[ranking[0]]]

    @property
    def records(self) -> list[Find]:
        """The best word of each starting cell, where it beats all before it."""
        records: list[Find] = []
        for _, finds in groupby(self.finds, key=lambda find: find.path[0]):
            best = max(finds, key=self._worth)
            if not records or self._worth(best) > self._worth(records[-1]):
                records.append(best)
        return records

    @property
    def not_found(self) -> list[str] | None:
        """None, unless the list is short."""
        words = self.wordlist.words
        if len(words) > SHORT_LIST:
            return None
        return [word for word in words if word not in self.points]

    def _worth(self, find: Find) -> int:
        return self.points[find.word]


def solve(grid_file: File, words: File | WordList, options: Options, budget: Budget) -> Solution:
    try:
        grid, notes = read_grid(grid_file.text, lenient=options.lenient, pasted=grid_file.pasted)
    except MalformedGrid as error:
        raise MalformedGrid(f"{grid_file.name}: {error}", error.offer) from None
    wordlist = _read_words(words, options.lenient) if isinstance(words, File) else words
    try:
        finds = search(grid, wordlist.words, options.mode, budget)
    except OutOfTime:
        raise OutOfTime(
            "That grid has too many paths to search in time. "
            "Try another mode, a smaller grid or a shorter list."
        ) from None
    return Solution(grid, notes, wordlist, options, finds)


def _read_words(file: File, lenient: bool) -> WordList:
    if not file.text.strip():  # no error in the format: no word is found
        return WordList([], notes=(f"{file.name} is empty.",))
    try:
        return read_words(file.text, MAX_WORD, skip_long=lenient)
    except MisfortuneError as error:
        offer = "skip words that are too long" if isinstance(error, LongWord) else ""
        raise MalformedWords(f"{file.name}: {error}", offer) from None
