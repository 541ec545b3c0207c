"""The grid hunt: whoever first finds a word in a Boggle grid takes its points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from misfortune.budget import Budget
from misfortune.errors import FreeGuess
from misfortune.grids.grid import Cell, Grid, Path
from misfortune.grids.search import search
from misfortune.moves import NOBODY, Act, Move
from misfortune.words.language import points
from misfortune.words.letters import bare, capitals

SIDE = 5
SHORTEST = 3
RICH = 150  # common words


@dataclass(frozen=True)
class Hunt:
    grid: Grid
    words: str  # all that the grid holds, with a space round each: a set would take 20 times more
    best: Path
    finds: tuple[Move, ...] = ()
    over: bool = False
    cut_short: bool = False  # by a player, who may have chosen their moment

    @classmethod
    def deal(
        cls,
        common: Sequence[str],
        allowed: Sequence[str],
        blocked: Sequence[str],
        rng: Random,
        budget: Budget,
    ) -> "Hunt":
        """A grid that is rich in common words and spells no blocked one. The lists are sorted."""
        grid = _rich_grid(common, blocked, rng, budget)
        finds = [f for f in search(grid, allowed, "boggle", budget) if len(f.word) >= SHORTEST]
        best = max(finds, key=lambda find: points(find.word))
        return cls(grid, f" {' '.join(sorted({find.word for find in finds}))} ", best.path)

    def after(self, move: Move) -> "Hunt":
        if move.act is Act.STOP:
            return replace(self, over=True, cut_short=move.player != NOBODY)
        return replace(self, finds=(*self.finds, move))

    def check(self, text: str) -> str:
        """The word that the text finds. Raises `FreeGuess` if it finds none."""
        word = bare(text)
        if not word.isalpha():
            raise FreeGuess("Send one word at a time.")
        if f" {word} " not in self.words:
            raise FreeGuess(f"That is not in the grid, as a word of {SHORTEST} letters or more.")
        if any(find.guess == word for find in self.finds):
            raise FreeGuess(f"{capitals(word)} has been found already.")
        return word

    def hears(self, chat: str) -> bool:
        try:
            return bool(self.check(chat))
        except FreeGuess:
            return False

    @property
    def total(self) -> int:
        return self.words.count(" ") - 1

    @property
    def standings(self) -> dict[int, int]:
        """Each player's points, the most first."""
        totals: Counter[int] = Counter()
        for find in self.finds:
            totals[find.player] += points(find.guess)
        return dict(totals.most_common())


def _rich_grid(common: Sequence[str], blocked: Sequence[str], rng: Random, budget: Budget) -> Grid:
    """Changes one letter at a time, and keeps each change that makes the grid no worse."""

    def count(grid: Grid, words: Sequence[str]) -> int:
        return len({find.word for find in search(grid, words, "boggle", budget)})

    letters = "".join(common)  # to draw each letter as often as words use it
    grid = Grid.of(rng.choices(letters, k=SIDE) for _ in range(SIDE))
    # Most grids spell some blocked word. A new letter on its path mends that.
    while spelt := search(grid, blocked, "boggle", budget):
        grid = _changed(grid, rng.choice(spelt[0].path), rng.choice(letters))
    richness = count(grid, common)
    while richness < RICH:
        other = _changed(grid, rng.choice(list(grid.cells())), rng.choice(letters))
        if not count(other, blocked) and (found := count(other, common)) >= richness:
            grid, richness = other, found
    return grid


def _changed(grid: Grid, cell: Cell, letter: str) -> Grid:
    rows = [list(row) for row in grid.rows]
    rows[cell[0]][cell[1]] = letter
    return Grid.of(rows)
