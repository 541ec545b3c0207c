"""What a search of a grid comes to: the best word, and how the others rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.grids.grid import HOLE, Cell, Grid, Path
from misfortune.grids.search import MODES, Find, search
from misfortune.words.dictionary import Dictionary
from misfortune.words.language import ENGLISH, Language, named
from misfortune.words.wordlist import SHORT_LIST

LENGTH = "length"  # a point for each letter, so that the longest word wins


class TooManyPaths(OutOfTime):
    """The search ran out of time."""


class Options(NamedTuple):
    mode: str = "rows"
    language: Language = ENGLISH  # whose tiles and accents count
    by_length: bool = False

    def choosing(self, word: str) -> "Options":
        """Returns the options once a mode, a language or `length` has been named."""
        if language := named(word):
            return self._replace(language=language)
        if word == LENGTH:
            return self._replace(by_length=True)
        if word in MODES:
            return self._replace(mode=word)
        raise ValueError(f"{word!r} is neither a mode nor a language.")


@dataclass(frozen=True)
class Solution:
    grid: Grid
    words: Sequence[str]
    options: Options
    finds: list[Find]
    spellings: Mapping[str, str] = field(default_factory=dict)

    def spelt(self, word: str) -> str:
        """Returns a word as its list has it, with any gap or stress mark."""
        return self.spellings.get(word, word)

    @cached_property
    def points(self) -> dict[str, int]:
        """Of each word found, in the order found."""
        words = dict.fromkeys(find.word for find in self.finds)
        worth = len if self.options.by_length else self.options.language.points
        return {word: worth(word) for word in words}

    @cached_property
    def ranking(self) -> list[str]:
        """The words found, best first. Of equals, the first found comes first."""
        return sorted(self.points, key=self.points.__getitem__, reverse=True)

    @cached_property
    def best(self) -> Find | None:
        return max(self.finds, key=self._worth, default=None)

    @property
    def best_path(self) -> Path:
        return self.best.path if self.best else ()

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
    def listed(self) -> list[Find]:
        """Every find in the grid's order. In Boggle, where that helps no one, it is best first."""
        if self.options.mode == "boggle":
            return sorted(self.finds, key=self._worth, reverse=True)
        return self.finds

    @cached_property
    def placed(self) -> list[Find]:
        """One find of each word of a short list, best first. A long list has none."""
        if len(self.words) > SHORT_LIST:
            return []
        paths: dict[str, list[Path]] = {word: [] for word in self.ranking}
        for word, path in self.finds:
            paths[word].append(path)
        chosen: dict[str, Path] = {}
        taken: set[Cell] = set()
        for word in sorted(paths, key=len, reverse=True):
            # A puzzle that lists both cat and cattle hides a cat of its own somewhere.
            chosen[word] = min(paths[word], key=taken.issuperset)
            taken.update(chosen[word])
        return [Find(word, chosen[word]) for word in self.ranking]

    @property
    def marked(self) -> list[Path]:
        """What a picture shows: every word of a short list, or else the winner."""
        return [find.path for find in self.placed or filter(None, [self.best])]

    @property
    def not_found(self) -> list[str] | None:
        """None, unless the list is short."""
        if len(self.words) > SHORT_LIST:
            return None
        return [word for word in self.words if word not in self.points]

    def _worth(self, find: Find) -> int:
        return self.points[find.word]


def solve(grid: Grid, words: Sequence[str], options: Options, budget: Budget) -> Solution:
    """Searches the grid for the words, which are folded and sorted."""
    return solve_in(grid, Dictionary.of(words, options.language), options, budget)


def solve_in(grid: Grid, dictionary: Dictionary, options: Options, budget: Budget) -> Solution:
    played = dictionary.language.played
    tiles = Grid.of((played(cell) or HOLE for cell in row) for row in grid.rows)
    try:
        finds = search(tiles, dictionary.played, options.mode, budget)
    except OutOfTime:
        raise TooManyPaths from None
    if dictionary.spelt:
        finds = [Find(each, path) for word, path in finds for each in dictionary.spellings(word)]
    return Solution(grid, dictionary.words, options, finds)
