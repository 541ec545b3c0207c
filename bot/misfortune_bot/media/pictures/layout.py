"""Where the cells of a grid might lie."""

from dataclasses import dataclass, replace

import numpy as np

from misfortune_bot.media.pictures.blobs import Array, Blobs

MIN_SIDE = 3
SPACED = 1.25  # letter sizes from one letter to the next; running text is set closer
CROWDED = 0.35  # what a cell of several letters is worth: a tile may be one, but no edge of them

Window = tuple[slice, slice]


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
        halves = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width, height) / 2
        return np.asarray(self.centres[:, :, None] + halves @ self.steps)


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
