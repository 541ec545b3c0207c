"""Finds the blobs of ink that might be letters, and describes where a grid's cells might lie."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SMALLEST = 7  # pixels; nothing smaller can be read
SIZE_RANGE = 2.5  # takes in an o and a j, at the near and the far end of a slanted page
MIN_BLOBS = 9
MIN_CONTRAST = 16  # grey levels; less is the grain of the paper
NEIGHBOURS = 12

MIN_SIDE = 3
SPACED = 1.25  # letter sizes from one letter to the next; running text is set closer
CROWDED = 0.35  # what a cell of several letters is worth: a tile may be one, but no edge of them

CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])  # clockwise from the top left

Window = tuple[slice, slice]


class Blobs:
    """Holds blobs of about one size, and knows which lie next to which."""

    def __init__(self, boxes: Array) -> None:
        self.starts = boxes[:, :2].astype(np.float32)
        self.ends = self.starts + boxes[:, 2:]
        self.centres = ((self.starts + self.ends) / 2).astype(np.float32)
        self.sizes = boxes[:, 2:].max(axis=1)
        exact_tree = {"algorithm": 4}
        self._tree = cv2.flann.Index(self.centres, dict(exact_tree))
        near = self.near(self.centres)
        self.left, self.right, self.below = (self._next(near, way) for way in (-1, 1, 1j))

    def near(self, points: Array) -> Array:
        """Returns the blobs nearest to each point, the nearest first."""
        count = min(NEIGHBOURS, len(self.centres))
        return np.asarray(self._tree.knnSearch(points.astype(np.float32), count)[0])

    def around(self, points: Array, steps: Array) -> tuple[Array, Array]:
        """Returns the blobs near each point, and how many of its steps across and down they lie."""
        near = self.near(points)
        return near, abs((self.centres[near] - points[:, None]) @ np.linalg.pinv(steps))

    def middles(self, near: Array, chosen: Array) -> Array:
        """Returns the centre of the box around the chosen blobs of each row, if it has any."""
        starts = self.starts[near].min(axis=1, where=chosen[..., None], initial=self.ends.max())
        ends = self.ends[near].max(axis=1, where=chosen[..., None], initial=0)
        return np.asarray((starts + ends) / 2)

    def gaps(self, onward: Array) -> Array:
        """Returns the space across from each blob to that neighbour, which is endless if none."""
        gaps = np.maximum(self.starts[onward] - self.ends, self.starts - self.ends[onward])[:, 0]
        return np.where(onward == np.arange(len(onward)), np.inf, gaps)

    def _next(self, near: Array, way: complex) -> Array:
        """Returns each blob's nearest neighbour in that direction, or itself if it has none."""
        offsets = (self.centres[near] - self.centres[:, None]) @ [1, 1j] / way
        ahead = offsets.real * 0.8 > abs(offsets.imag)
        return np.asarray(near[np.arange(len(near)), ahead.argmax(axis=1)])


def ink_boxes(grey: Array, level: float, reach: int) -> Iterator[Array]:
    """Yields the boxes of the blobs that are darker than their surroundings, then the lighter.

    Ink has at least `level` of the contrast within `reach` windows of it. A box is a left, a top,
    a width and a height.
    """
    window = np.ones((max(grey.shape) // 36 * 2 + 1,) * 2, np.uint8)  # wider than any stroke
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    for shade in (smooth, 255 - smooth):
        depth = cv2.morphologyEx(shade, cv2.MORPH_BLACKHAT, window)
        # Ink is judged against the strongest ink nearby, so shadows and faint rules drop out.
        enough = cv2.convertScaleAbs(cv2.dilate(depth, window, iterations=reach), alpha=level)
        ink = depth > np.maximum(enough, MIN_CONTRAST)
        yield cv2.connectedComponentsWithStats(ink.view(np.uint8))[2][1:, :4]


def size_classes(boxes: Array) -> Iterator[Blobs]:
    """Yields classes that overlap, so that a grid's letters are all in at least one."""
    sizes = boxes[:, 2:].max(axis=1)
    size: float = SMALLEST
    while np.count_nonzero(sizes >= size) >= MIN_BLOBS:
        alike = boxes[(size <= sizes) & (sizes < size * SIZE_RANGE)]
        if len(alike) >= MIN_BLOBS:
            yield Blobs(alike)
        size *= 1.35


@dataclass(frozen=True)
class Layout:
    """Each array is indexed by row and column first, and measures in pixels."""

    centres: Array  # the x and y of each cell
    steps: Array  # the vectors from each cell to the next across, and to the next down
    inked: Array  # whether ink was seen in the cell, or its place is only inferred
    letter_size: float
    holes: Array | None = None  # whether the cell is a gap in a board

    def __getitem__(self, window: Window) -> "Layout":
        centres, steps, inked = self.centres[window], self.steps[window], self.inked[window]
        holes = None if self.holes is None else self.holes[window]
        return Layout(centres, steps, inked, self.letter_size, holes)

    @property
    def stride(self) -> float:
        return float(np.linalg.norm(self.steps[:, :, 0], axis=2).mean())

    @property
    def spaced(self) -> bool:
        return self.stride >= SPACED * self.letter_size

    def beyond(self, edge: Window, step: Array) -> "Layout":
        """Returns where the cells would lie, that many steps across and down from an edge."""
        cells = self[edge]
        return replace(cells, centres=cells.centres + step @ cells.steps)

    def corners(self, width: float = 1, height: float = 1) -> Array:
        """Returns the corners of that much of each cell, clockwise from its top left."""
        return np.asarray(self.centres[:, :, None] + CORNERS * (width, height) / 2 @ self.steps)


def centred(layout: Layout, boxes: Array) -> Layout | None:
    """Centres each cell on all the ink of its line: the halves of a faint H, or a Q and its u.

    Edges that turn out to be words are dropped. None means that more ink lies between the cells
    than in them, as it does in a page of prose.
    """
    size = layout.letter_size
    widths, heights = boxes[:, 2:].T / size
    blobs = Blobs(boxes[(np.maximum(widths, heights) > 0.35) & (widths < 3) & (heights < 2)])
    shape, steps = layout.inked.shape, layout.steps.reshape(-1, 2, 2)
    expected = layout.centres.reshape(-1, 2)
    near, offsets = blobs.around(expected, steps)
    across, down = offsets[..., 0], offsets[..., 1]
    level = down * np.linalg.norm(steps[:, 1:], axis=2) < 0.45 * size
    # The letters of a word lie close, where the rim of a tile lies farther off.
    within = np.linalg.norm(blobs.centres[near] - expected[:, None], axis=2) < SPACED * size
    own, close = level & (across < 0.36), level & within & (across < 0.65)
    inked, places = own.any(axis=1), blobs.centres[near, 0]
    centres = np.where(inked[:, None], blobs.middles(near, own), expected).reshape(*shape, 2)
    spread = places.max(1, where=close, initial=0) - places.min(1, where=close, initial=np.inf)
    worth = (inked * np.where(spread > 0.6 * size, CROWDED, 1)).reshape(shape)
    between = ~own & within & (across < 0.5) & (down < 0.5)
    strays = np.count_nonzero(blobs.sizes[near[between]] > 0.7 * size)
    window = trim(worth) if strays < np.count_nonzero(worth) else None
    return window and replace(layout, centres=centres, inked=worth > 0)[window]


def trim(worth: Array) -> Window | None:
    """Peels off the worst edge until each is worth a half, on average. None is too little left."""
    top, left, (bottom, right) = 0, 0, worth.shape
    while min(bottom - top, right - left) >= MIN_SIDE:
        kept = worth[top:bottom, left:right]
        edges = [edge.mean() for edge in (kept[0], kept[-1], kept[:, 0], kept[:, -1])]
        if min(edges) >= 0.5:
            return slice(top, bottom), slice(left, right)
        worst = edges.index(min(edges))
        top, bottom = top + (worst == 0), bottom - (worst == 1)
        left, right = left + (worst == 2), right - (worst == 3)
    return None
