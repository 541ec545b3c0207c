"""What a search of a grid comes to: the best word, and how the others rank."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.grids.games import GAMES, Rules
from misfortune.grids.grid import Cell, Grid, Path
from misfortune.grids.search import Find, search
from misfortune.grids.swaps import MAX_SIDE, MAX_SWAPS, CannotSwap, best_with_swaps
from misfortune.vocab.dictionary import Dictionary
from misfortune.vocab.language import ENGLISH, Language, named
from misfortune.vocab.wordlist import SHORT_LIST

TOP = 10  # words, where swaps would let through too many to find them all


class TooManyPaths(OutOfTime):
    """The search ran out of time."""


class Options(NamedTuple):
    mode: str = "rows"
    language: Language = ENGLISH  # whose tiles and accents count
    game: str = ""  # one of `GAMES`, if any was named
    swaps: int = 0

    @property
    def rules(self) -> Rules:
        return GAMES[self.game or "all"]

    def choosing(self, word: str) -> "Options":
        """Returns the options once a language, a game or a number of swaps has been named."""
        if language := named(word):
            return self._replace(language=language)
        if word in GAMES:
            swaps = self.swaps * (word == "spellcast")
            return self._replace(mode=GAMES[word].mode or self.mode, game=word, swaps=swaps)
        if word.isdecimal():
            swapping = self.choosing("spellcast") if int(word) and not self.game else self
            return swapping._replace(swaps=int(word))
        raise ValueError(f"{word!r} is neither a game nor a language.")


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

    def swaps(self, find: Find) -> dict[Cell, str]:
        """Returns the tiles that must be changed, each with its new letter."""
        if not self.options.swaps:
            return {}
        played = self.options.language.played
        letters = zip(find.path, played(find.word), strict=True)
        return {cell: new for cell, new in letters if new != played(self.grid.spell((cell,)))}

    def worth(self, find: Find) -> int:
        if find.word in self._worth:
            return self._worth[find.word]
        board = self.grid.with_letters(swaps) if (swaps := self.swaps(find)) else self.grid
        points = self.options.rules.points(*find, board, self.options.language)
        if not self.grid.badges:
            self._worth[find.word] = points
        return points

    @cached_property
    def _worth(self) -> dict[str, int]:
        """With no badges, every path of a word is worth the same."""
        return {}

    @cached_property
    def ranking(self) -> list[Find]:
        """Each word by its best path, best first. A game's ties are in alphabetical order."""
        finds = sorted(self.finds) if self.options.rules.boards else self.finds
        best: dict[str, Find] = {}
        for find in sorted(finds, key=self.worth, reverse=True):
            best.setdefault(find.word, find)
        return list(best.values())

    @cached_property
    def points(self) -> dict[str, int]:
        """Of each word, in the order found."""
        found = dict.fromkeys((find.word for find in self.finds), 0)
        return found | {find.word: self.worth(find) for find in self.ranking}

    @property
    def best(self) -> Find | None:
        return next(iter(self.ranking), None)

    @property
    def ties(self) -> list[str]:
        """The other words that are worth as much as the best."""
        tied = next(groupby(self.ranking, self.worth), (0, ()))[1]
        return [find.word for find in tied][1:]

    @property
    def records(self) -> list[Find]:
        """The best word of each starting cell, where it beats all before it."""
        records: list[Find] = []
        for _, finds in groupby(self.finds, key=lambda find: find.path[0]):
            best = max(finds, key=self.worth)
            if not records or self.worth(best) > self.worth(records[-1]):
                records.append(best)
        return records

    @property
    def listed(self) -> list[Find]:
        """Every find in the grid's order. In Boggle, where that helps no one, it is best first."""
        if self.options.mode == "boggle":
            return sorted(self.finds, key=self.worth, reverse=True)
        return self.finds

    @cached_property
    def placed(self) -> list[Find]:
        """One find of each word of a short list, best first. A long list has none."""
        if len(self.words) > SHORT_LIST:
            return []
        paths: dict[str, list[Path]] = {word: [] for word, _ in self.ranking}
        for find in self.finds:
            if self.worth(find) == self.points[find.word]:
                paths[find.word].append(find.path)
        chosen: dict[str, Path] = {}
        taken: set[Cell] = set()
        for word in sorted(paths, key=len, reverse=True):
            # A puzzle that lists both cat and cattle hides a cat of its own somewhere.
            chosen[word] = min(paths[word], key=taken.issuperset)
            taken.update(chosen[word])
        return [Find(word, chosen[word]) for word in paths]

    @property
    def not_found(self) -> list[str] | None:
        """None, unless the list is short and all of it was looked for."""
        if len(self.words) > SHORT_LIST or self.options.swaps:
            return None
        return [word for word in self.words if word not in self.points]


def solve(grid: Grid, words: Sequence[str], options: Options, budget: Budget) -> Solution:
    """Searches the grid for the words, which are folded and sorted."""
    return solve_in(grid, Dictionary.of(words, options.language), options, budget)


def solve_in(
    grid: Grid,
    dictionary: Dictionary,
    options: Options,
    budget: Budget,
    among: Container[str] | None = None,
    top: int = TOP,
) -> Solution:
    """Finds the words, or only those `among` some. With swaps, it finds only the `top` ones."""
    mode, language, game, swaps = options
    if options.rules.q_is_qu:
        grid = grid.with_letters({cell: "qu" for cell, tile in grid.cells().items() if tile == "q"})
    tiles = grid.with_letters({cell: language.played(tile) for cell, tile in grid.cells().items()})
    if swaps and mode != "boggle":
        raise CannotSwap(MAX_SWAPS, MAX_SIDE)
    try:
        if swaps:
            finds = best_with_swaps(tiles, dictionary, game, swaps, top, budget, among)
            return Solution(grid, dictionary.words, options, finds)
        finds = search(tiles, dictionary.played, mode, budget)
    except OutOfTime:
        raise TooManyPaths from None
    if (least := options.rules.shortest(grid)) > 1:
        finds = [find for find in finds if len(find.word) >= least]
    if dictionary.spelt:
        finds = [Find(each, path) for word, path in finds for each in dictionary.spellings(word)]
    if among is not None:
        finds = [find for find in finds if find.word in among]
    return Solution(grid, dictionary.words, options, finds)
