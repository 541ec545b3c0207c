"""Links blobs into rows and columns.

A lattice grows from a seed, a ring at a time. Each cell is looked for where the cells around it
say that it should be, so the lattice bends with a slanted, curled or folded page. A grid that was
typed has columns that need not line up, so it is found as a stack of lines.
"""

from collections.abc import Iterator
from itertools import groupby, product

import numpy as np
from numpy.typing import ArrayLike

from misfortune.budget import Budget
from misfortune.grids.grid import Cell
from misfortune_bot.media.pictures.boards import MAX_SIDE
from misfortune_bot.media.pictures.layout import CROWDED, SPACED, Array, Blobs, Layout, trim

MAX_SEEDS = 4
REACH = 3  # how many cells away a cell still has a say in where another lies
AROUND = np.array(list(product(range(-REACH, REACH + 1), repeat=2)))
TERMS = np.array([(1, across, down) for down, across in AROUND])  # of a plane through those cells
SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
SPAN = 256  # cells; the map of a lattice wraps round at this, which no readable grid reaches
MIN_GAP = 0.25  # of a step, between one cell's ink and the next; the letters of a word are closer
TOUCHING = 0.3  # of its size, from a letter of a word to the next
# These are in steps, across and down, from where a cell was expected.
CELL = (0.6, 0.33)  # A blob within this belongs to the cell.
SLACK = (0.25, 0.3)  # The middle of the cell's blobs must be within this.

MIN_TYPED = 5  # Fewer lines of one length are as likely to be a list of words.
MAX_STRIDE = 3  # in letter sizes, from one letter to the next, or one line to the next


def lattices(blobs: Blobs, budget: Budget) -> Iterator["Lattice"]:
    claimed = np.zeros(len(blobs.centres), bool)
    seeds = (seed for seed in _seeds(blobs) if not claimed[seed[0]])
    for _, (seed, steps) in zip(range(MAX_SEEDS), seeds, strict=False):
        lattice = Lattice(blobs, seed, steps)
        lattice.grow(budget)
        claimed |= lattice.claimed
        if lattice.gap() >= MIN_GAP * steps[0, 0]:
            yield lattice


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
        self._cells: dict[Cell, Array] = {}  # the blobs of each
        self._map = np.zeros((SPAN, SPAN, 3), np.float32)  # a 1 and its centre, for each of those
        self.claimed = np.zeros(len(blobs.centres), bool)
        self._add((0, 0), np.array([seed]), blobs.centres[seed])

    def grow(self, budget: Budget) -> None:
        ring = list(self._cells)
        while ring:
            budget.check()
            beside = {(y + down, x + across) for y, x in ring for down, across in SIDES}
            ring = self._claim(sorted(cell for cell in beside if cell not in self._cells))

    def patch(self) -> Layout | None:
        """Returns its cells with the gaps among them, if they are few enough to be of a board."""
        first, inked = self._spread(1)
        if max(inked.shape) > MAX_SIDE:
            return None
        layout = self._laid_out(first, inked > 0)
        layout.centres[layout.inked] = self._map[*((np.argwhere(inked) + first) % SPAN).T, 1:]
        return layout

    def layout(self) -> Layout | None:
        """Returns the rectangle that the lattice fills, unless it is just a patch of some text."""
        # A letter that nearly touches another is part of a word, as in a list beside the grid.
        nearest = np.minimum(*map(self._blobs.gaps, (self._blobs.left, self._blobs.right)))
        in_word = nearest < np.minimum(self.gap() / 2, TOUCHING * self._blobs.sizes)
        alone = [len(blobs) == 1 and not in_word[blobs[0]] for blobs in self._cells.values()]
        first, worth = self._spread(np.where(alone, 1, CROWDED))
        if not (window := trim(worth)) or worth[window].mean() < 0.7:
            return None
        first, inked = first + [part.start for part in window], worth[window] > 0
        # What was trimmed has no more say in where the cells lie.
        for row, column in self._cells.keys() - map(tuple, np.argwhere(inked) + first):
            del self._cells[row, column]
            self._map[row % SPAN, column % SPAN] = 0
        sides = (first[1], self._blobs.left), (first[1] + inked.shape[1] - 1, self._blobs.right)
        if any(self._runs_on(column, onward, in_word) for column, onward in sides):
            return None
        return self._laid_out(first, inked)

    def _spread(self, values: ArrayLike) -> tuple[Array, Array]:
        """Returns the top left cell, and the rectangle from there with each cell's value in it."""
        cells = np.array(list(self._cells))
        rectangle = np.zeros(np.ptp(cells, axis=0) + 1)
        rectangle[*(cells - cells.min(axis=0)).T] = values
        return cells.min(axis=0), rectangle

    def _laid_out(self, first: Array, inked: Array) -> Layout:
        frames = self._frames(np.argwhere(inked | True) + first).reshape(*inked.shape, 3, 2)
        sizes = [self._blobs.sizes[blobs].min() for blobs in self._cells.values()]
        return Layout(frames[:, :, 0], frames[:, :, 1:], inked, float(np.median(sizes)))

    def _add(self, cell: Cell, blobs: Array, centre: Array) -> None:
        self._cells[cell] = blobs
        self._map[cell[0] % SPAN, cell[1] % SPAN] = 1, *centre
        self.claimed[blobs] = True

    def _frames(self, cells: ArrayLike) -> Array:
        """Fits a plane to the cells near each, and returns its centre and its two steps."""
        places = (np.array(cells)[:, None] + AROUND) % SPAN
        nearby = self._map[places[..., 0], places[..., 1]]
        squares, sums = TERMS.T @ (nearby[..., :1] * TERMS), TERMS.T @ nearby[..., 1:]
        # The seed's steps count as evidence too, which decides until there are cells enough.
        sums[:, 1:] += self._seed_steps
        return np.asarray(np.linalg.solve(squares + np.diag([1e-9, 1, 1]), sums))

    def _claim(self, cells: list[Cell]) -> list[Cell]:
        """Adds those of the cells that have ink where it is expected, and returns them."""
        if not cells:
            return []
        frames = self._frames(cells)
        expected, steps = frames[:, 0], frames[:, 1:]
        near, offsets = self._blobs.around(expected, steps)
        inside = np.asarray((offsets < CELL).all(axis=2))
        centres = self._blobs.middles(near, inside)
        misses = abs((centres - expected)[:, None] @ np.linalg.pinv(steps))
        added = []
        for index in np.flatnonzero(inside.any(axis=1) & (misses < SLACK).all(axis=(1, 2))):
            blobs = near[index, inside[index]]
            if not self.claimed[blobs].any():
                self._add(cells[index], blobs, centres[index])
                added.append(cells[index])
        return added

    def gap(self) -> float:
        """Returns the usual space between one cell's ink and the next."""
        starts, ends = self._blobs.starts[:, 0], self._blobs.ends[:, 0]
        gaps = [
            starts[following].min() - ends[blobs].max()
            for (row, column), blobs in self._cells.items()
            if (following := self._cells.get((row, column + 1))) is not None
        ]
        return float(np.median(gaps or 0))

    def _runs_on(self, column: int, onward: Array, in_word: Array) -> bool:
        """Says whether the rows go on past that column, at much the same spacing.

        A list of words beside a grid does not count, since its letters are set closer.
        """
        ends = np.array([blobs[0] for cell, blobs in self._cells.items() if cell[1] == column])
        strides = self._blobs.centres[onward] - self._blobs.centres
        across, down = abs(strides @ np.linalg.inv(self._seed_steps)).T
        running = (abs(across[ends] - 1) < 0.5) & (down[ends] < CELL[1]) & ~in_word[onward[ends]]
        return bool(running.mean() >= 0.5)


def typed_blocks(blobs: Blobs) -> Iterator[Layout]:
    """Yields each stack of lines that all have the same number of blobs."""
    for paragraph in _paragraphs(blobs):
        runs = [list(run) for _, run in groupby(paragraph, len)]
        block = max(runs, key=len)
        width = len(block[0])
        # A line of nearly that length may be a row that was miscounted, or the next word of a list.
        near_misses = sum(abs(len(line) - width) <= 2 for line in paragraph) - len(block)
        if min(len(block), width) >= MIN_TYPED and not near_misses:
            yield _block_layout(blobs, np.array(block))


def _lines(blobs: Blobs) -> Iterator[list[int]]:
    each = np.arange(len(blobs.right))
    strides = abs(blobs.centres[blobs.right] - blobs.centres) / blobs.sizes[:, None]
    linked = (blobs.right != each) & (blobs.left[blobs.right] == each)
    linked &= (strides < (MAX_STRIDE, 0.6)).all(axis=1)
    for start in np.setdiff1d(each[linked], blobs.right[linked]):
        line = [start]
        while linked[line[-1]]:
            line.append(blobs.right[line[-1]])
        yield line


def _paragraphs(blobs: Blobs) -> list[list[list[int]]]:
    """Stacks the lines that start under one another."""
    ending_in: dict[int, list[list[int]]] = {}
    for line in sorted(_lines(blobs), key=lambda line: blobs.centres[line[0], 1]):
        ending_in[line[0]] = [line]
        for above in blobs.near(blobs.centres[line[:1]])[0, 1:]:
            offset = abs(blobs.centres[above] - blobs.centres[line[0]]) / blobs.sizes[above]
            if above in ending_in and (offset < (1.5, MAX_STRIDE)).all():
                ending_in[line[0]] = [*ending_in.pop(above), line]
                break
    return list(ending_in.values())


def _block_layout(blobs: Blobs, block: Array) -> Layout:
    centres = blobs.centres[block]
    across = np.diff(centres, axis=1).mean(axis=(0, 1))
    square_on = np.array([-across[1], across[0]]) / np.linalg.norm(across)
    down = square_on * (np.diff(centres, axis=0) @ square_on).mean()
    steps = np.broadcast_to([across, down], (*block.shape, 2, 2))
    return Layout(centres, steps, np.ones(block.shape, bool), float(np.median(blobs.sizes[block])))
