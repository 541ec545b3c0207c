"""Finds the patches of ink that might be letters, and sorts them by size."""

from collections.abc import Iterator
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
