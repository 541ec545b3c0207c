"""Links blobs into rows and columns.

A lattice grows from a seed, a cell at a time. Each cell is looked for where the cells around it
say that it should be, so the lattice bends with a slanted, curled or folded page.
"""

from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from misfortune.budget import Budget
from misfortune.grids.grid import Cell
from misfortune_bot.media.pictures.blobs import Array, Blobs
from misfortune_bot.media.pictures.layout import CROWDED, SPACED, Layout, trim

MAX_SEEDS = 4
REACH = 3  # how many cells away a cell still has a say in where another lies
AROUND = list(product(range(-REACH, REACH + 1), repeat=2))
# These are in steps, across and down, from where a cell was expected.
CELL = (0.6, 0.33)  # A blob within this belongs to the cell.
SLACK = (0.25, 0.3)  # The middle of the cell's blobs must be within this.


class Ink(NamedTuple):
    centre: Array
    blobs: Array


def lattices(blobs: Blobs, budget: Budget) -> Iterator[Layout]:
    claimed = np.zeros(len(blobs.centres), bool)
    seeds = (seed for seed in _seeds(blobs) if not claimed[seed[0]])
    for _, (seed, steps) in zip(range(MAX_SEEDS), seeds, strict=False):
        lattice = Lattice(blobs, seed, steps)
        lattice.grow(budget)
        claimed |= lattice.claimed
        if (layout := lattice.layout()) and layout.spaced:
            yield layout


def _seeds(blobs: Blobs) -> Iterator[tuple[int, Array]]:
    """Yields the blobs whose neighbours are evenly spaced, the best first, with that spacing."""
    right, below = blobs.right, blobs.below
    patch = np.stack([np.arange(len(right)), right, below, right[below], blobs.left], axis=1)
    strides = blobs.centres[np.stack([right[patch], below[patch]], axis=2)]
    strides -= blobs.centres[patch][:, :, None]
    steps = np.median(strides, axis=1)
    lengths = np.linalg.norm(steps, axis=2)
    errors = np.linalg.norm(strides - steps[:, None], axis=3) / (lengths[:, None] + 1)
    unevenness = errors.clip(max=1).mean(axis=(1, 2))
    square = np.linalg.det(steps) > 0.8 * lengths.prod(axis=1)
    spaced = lengths[:, 0] > SPACED * np.median(blobs.sizes[patch], axis=1)
    for seed in np.argsort(unevenness):
        if square[seed] and spaced[seed] and unevenness[seed] < 0.3:
            yield seed, steps[seed]


class Lattice:
    def __init__(self, blobs: Blobs, seed: int, steps: Array) -> None:
        self._blobs = blobs
        self._seed_steps = steps
        self._cells = {(0, 0): Ink(blobs.centres[seed], np.array([seed]))}
        self.claimed = np.arange(len(blobs.centres)) == seed

    def grow(self, budget: Budget) -> None:
        queue = deque(self._cells)
        while queue:
            budget.check()
            row, column = queue.popleft()
            for cell in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
                if cell not in self._cells and (ink := self._ink_at(cell)):
                    self._cells[cell] = ink
                    self.claimed[ink.blobs] = True
                    queue.append(cell)

    def layout(self) -> Layout | None:
        """Returns the rectangle that the lattice fills, unless it is just a patch of some text."""
        first = np.min(list(self._cells), axis=0)
        worth = np.zeros(np.max(list(self._cells), axis=0) - first + 1)
        for cell, ink in self._cells.items():
            worth[tuple(cell - first)] = 1 if len(ink.blobs) == 1 else CROWDED
        window = trim(worth)
        if window is None or worth[window].mean() < 0.7:
            return None
        rows, columns = (
            range(part.start + start, part.stop + start)
            for part, start in zip(window, first, strict=True)
        )
        inked = worth[window] > 0
        cells = list(product(rows, columns))
        # What was trimmed has no more say in where the cells lie.
        self._cells = {cell: self._cells[cell] for cell in cells if cell in self._cells}
        if self._runs_on(columns[0], self._blobs.left) or self._runs_on(
            columns[-1], self._blobs.right
        ):
            return None
        frames = np.reshape([self._frame(cell) for cell in cells], (*inked.shape, 3, 2))
        sizes = [self._blobs.sizes[ink.blobs].min() for ink in self._cells.values()]
        return Layout(frames[:, :, 0], frames[:, :, 1:], inked, float(np.median(sizes)))

    def _frame(self, cell: Cell) -> Array:
        """Fits a plane to the cells nearby, and returns the cell's centre and its two steps."""
        row, column = cell
        known = [
            (1, across, down, *ink.centre)
            for down, across in AROUND
            if (ink := self._cells.get((row + down, column + across)))
        ]
        # The seed's steps count as evidence too, which decides until there are cells enough.
        across, down = self._seed_steps
        facts = np.array([*known, (0, 1, 0, *across), (0, 0, 1, *down)])
        return np.asarray(np.linalg.lstsq(facts[:, :3], facts[:, 3:])[0])

    def _ink_at(self, cell: Cell) -> Ink | None:
        frame = self._frame(cell)
        expected, to_steps = frame[0], np.linalg.pinv(frame[1:])
        near = self._blobs.near(expected[None])[0]
        inside = near[(abs((self._blobs.centres[near] - expected) @ to_steps) < CELL).all(axis=1)]
        if not len(inside) or self.claimed[inside].any():
            return None
        centre = self._blobs.middle(inside)
        return Ink(centre, inside) if (abs((centre - expected) @ to_steps) < SLACK).all() else None

    def _runs_on(self, column: int, onward: Array) -> bool:
        """Says whether the rows go on past that column, at much the same spacing.

        A list of words beside a grid does not count, since its letters are set closer.
        """
        ends = np.array([ink.blobs[0] for cell, ink in self._cells.items() if cell[1] == column])
        strides = np.linalg.norm(self._blobs.centres[onward] - self._blobs.centres, axis=1)
        strides /= np.linalg.norm(self._seed_steps[0])
        first, second = strides[ends], strides[onward[ends]]
        running = (first > 0.5) & (first < 1.5) & ((second == 0) | (second > 0.6))
        return bool(running.mean() > 0.3)
