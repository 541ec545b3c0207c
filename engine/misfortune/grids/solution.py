"""Solves a puzzle: chooses how its words may run, finds them, and ranks them."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.games import GAMES, Rules, game_by_badges, games_by_shape
from misfortune.grids.grid import Cell, Grid, Path, Point
from misfortune.grids.search import Find, TooManyPaths, search
from misfortune.grids.swaps import MAX_SIDE, MAX_SWAPS, CannotSwap, best_with_swaps
from misfortune.vocab.language import ENGLISH, Language, named
from misfortune.vocab.wordlist import SHORT_LIST, Dictionary, Some, WordList

TOP = 10  # words, where swaps would let through too many to find them all
UNNAMED = ""  # in place of a mode
MAX_BOARD = 6  # No Boggle or Word Hunt board has a longer side.
MIN_BOGGLE_WORD = 3


class Reading(NamedTuple):
    """This is a grid and its words, as they were read."""

    name: str  # of the grid's file
    grid: Grid
    words: WordList | None = None  # None if the puzzle came with no list
    classic: bool = False  # The grid is in the classic format.
    left_out: Some = Some()  # lines of the grid's file
    encoding: str = ""  # of the grid's file, if it is not Unicode
    from_picture: bool = False
    doubts: tuple[Cell, ...] = ()  # cells that may be misread, from the top left
    places: Mapping[Cell, Sequence[Point]] = {}  # each cell's corners, as fractions of the picture


class Options(NamedTuple):
    mode: str = "rows"
    language: Language = ENGLISH  # whose tiles and accents count
    game: str = ""  # one of `GAMES`, if any was named
    swaps: int = 0

    @property
    def rules(self) -> Rules:
        return GAMES[self.game or "all"]

    @property
    def mode_as_game(self) -> str:
        """Returns the game that has this mode and Scrabble's tiles."""
        return "scrabble" if self.mode == "boggle" else self.mode

    def choosing(self, *names: str | int | None, mode: str | None = None) -> "Options":
        """Takes each language, game or number of swaps in turn. A mode wins over a game's own."""
        way, language, game, swaps = self
        for name in map(str, filter(None, names)):
            if spoken := named(name):
                language = spoken
            elif name in GAMES:
                way, game, swaps = GAMES[name].mode or way, name, swaps * (name == "spellcast")
            elif not name.isdecimal():
                raise ValueError(f"{name!r} is neither a game nor a language.")
            elif (swaps := int(name)) and not game:
                way, game = "boggle", "spellcast"
        return Options(mode or way, language, game, swaps)


@dataclass(frozen=True)
class Solution:
    grid: Grid
    words: Sequence[str]
    options: Options
    finds: list[Find]
    spellings: Mapping[str, str] = field(default_factory=dict)
    # With no badges every path of a word is worth the same, so its points are remembered.
    _worth: dict[str, int] = field(default_factory=dict, init=False, repr=False, compare=False)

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
    def ranking(self) -> list[Find]:
        """Returns each word by its best path, best first. A game's ties are alphabetical."""
        finds = sorted(self.finds) if self.options.rules.boards else self.finds
        best: dict[str, Find] = {}
        for find in sorted(finds, key=self.worth, reverse=True):
            best.setdefault(find.word, find)
        return list(best.values())

    @cached_property
    def points(self) -> dict[str, int]:
        """Returns each word's points, in the order found."""
        found = dict.fromkeys((find.word for find in self.finds), 0)
        return found | {find.word: self.worth(find) for find in self.ranking}

    @property
    def best(self) -> Find | None:
        return next(iter(self.ranking), None)

    @property
    def ties(self) -> list[str]:
        """Returns the other words that are worth as much as the best."""
        tied = next(groupby(self.ranking, self.worth), (0, ()))[1]
        return [find.word for find in tied][1:]

    @property
    def records(self) -> list[Find]:
        """Returns the best word of each starting cell, where it beats all before it."""
        records: list[Find] = []
        for _, finds in groupby(self.finds, key=lambda find: find.path[0]):
            best = max(finds, key=self.worth)
            if not records or self.worth(best) > self.worth(records[-1]):
                records.append(best)
        return records

    @property
    def listed(self) -> list[Find]:
        """Returns every find in the grid's order, or in Boggle mode with the best first."""
        if self.options.mode == "boggle":
            return sorted(self.finds, key=self.worth, reverse=True)
        return self.finds

    @cached_property
    def placed(self) -> list[Find]:
        """Returns one find of each word of a short list, best first. A long list has none."""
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
        """Returns the missing words, or None unless the list is short and all were looked for."""
        if len(self.words) > SHORT_LIST or self.options.swaps:
            return None
        return [word for word in self.words if word not in self.points]


def solve(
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


def solve_puzzle(
    reading: Reading,
    options: Options,
    bundled: Callable[[Language], Dictionary],
    budget: Budget,
    among: Container[str] | None = None,
    top: int = TOP,
) -> Solution:
    """Solves it with its own words or else the bundled ones, in the mode named or that fits."""
    grid, listed = reading.grid, reading.words
    if not options.game and options.mode in (UNNAMED, "boggle"):
        options = options.choosing(game_by_badges(grid, options.language))
    is_board = _is_board(grid) or (not listed and "strands" in games_by_shape(grid))
    bends = is_board and not (listed and len(listed.words) <= SHORT_LIST)
    usual = "rows" if reading.classic else "boggle" if bends else "all"
    chosen = options._replace(mode=options.mode or usual)
    words = Dictionary.of(listed.words, options.language) if listed else bundled(options.language)
    solution = solve(grid, words, chosen, budget, among, top)
    if not listed:
        least = MIN_BOGGLE_WORD if chosen.mode == "boggle" and not options.rules.boards else 1
        return replace(solution, finds=[f for f in solution.finds if len(f.word) >= least])
    if not (options.mode or reading.classic) and (other := missed(solution, budget)):
        solution = solve(grid, words, other.options, budget, among, top)
    return replace(solution, spellings=listed.spellings)


def missed(solution: Solution, budget: Budget) -> Solution | None:
    """Looks for a short list's missing words in the next freer mode, and returns any finds."""
    grid, options = solution.grid, solution.options
    mode = {"rows": "all", "all": "boggle" if _is_board(grid) else None}.get(options.mode)
    if not mode or not solution.not_found:
        return None
    missing = Dictionary.of(solution.not_found, options.language)
    try:
        other = solve(grid, missing, options._replace(mode=mode), budget)
    except MisfortuneError:  # It is only advice, and must not cost the answer.
        return None
    return other if other.points else None


def lying_in(grid: Grid, words: Sequence[str], budget: Budget) -> set[str]:
    """Returns those of the sorted words that the freest mode for this grid finds."""
    mode = "boggle" if _is_board(grid) else "all"
    return set(solve(grid, Dictionary.of(words), Options(mode), budget).points)


def _is_board(grid: Grid) -> bool:
    return max(grid.height, grid.width) <= MAX_BOARD
