"""Chooses, of all that is laid out like a grid, what reads best as one."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from misfortune.budget import Budget
from misfortune.grids.pictured import NoGrid
from misfortune_bot.media.pictures.blobs import Array, ink_boxes, size_classes
from misfortune_bot.media.pictures.edges import open_edges
from misfortune_bot.media.pictures.glyphs import NOTHING, read_cells
from misfortune_bot.media.pictures.lattice import lattices
from misfortune_bot.media.pictures.layout import Layout, centred, trim
from misfortune_bot.media.pictures.lines import typed_blocks

LEGIBLE = 0.75  # the least share of a grid's cells that read as letters
MIN_SCORE = 8  # A clean 3 x 3 scores 9, and the holes in the letters of a few words score less.
CLEAR = 0.9  # With this share, the picture is surely the right way up.
FLAWLESS = 0.985  # With this share, there is no need to look again.
# The first look keeps thin strokes, and the second sees through highlighter. The third drops faint
# gaps between large tiles, which the others break into pieces of a letter's size.
LOOKS = (0.36, 1), (0.68, 1), (0.36, 3)


@dataclass(frozen=True)
class Found:
    grey: Array  # the picture, turned so that the grid is upright
    turns: int  # how many quarter turns anticlockwise that took
    layout: Layout
    chances: Array
    open_edges: Array  # the cells beyond which a row or a column may have been lost

    @property
    def legibility(self) -> Array:
        return _legibility(self.layout, self.chances)

    @property
    def score(self) -> float:
        """A legible cell counts for the grid, and an illegible one against it."""
        return float((2 * self.legibility - 1).sum())


def find_grid(grey: Array, budget: Budget) -> Found:
    best = None
    for turns in range(4):
        turned, laid_out = np.ascontiguousarray(np.rot90(grey, turns)), False
        for look in LOOKS[:2] if turns else LOOKS:  # Tiles are seldom on their side.
            for layout, boxes in _candidates(ink_boxes(turned, *look), budget):
                laid_out = True
                if best and layout.inked.size * FLAWLESS <= best.score:
                    break  # Nothing that is left could do much better.
                found = _read(turned, turns, centred(layout, boxes), budget)
                if found and found.score > (best.score if best else MIN_SCORE):
                    best = found
            if best and best.legibility.mean() >= FLAWLESS and not best.open_edges.any():
                return best
        # A lattice is one whichever way up, so where there is none a turn will not help.
        if not laid_out or (best and best.legibility.mean() >= CLEAR):
            break
    if not best:
        raise NoGrid
    return best


def _legibility(layout: Layout, chances: Array) -> Array:
    """Returns each cell's chance of being its likeliest letter. A cell without ink has half."""
    return np.asarray(chances[:, :, :NOTHING].max(axis=2) / (2 - layout.inked))


def _lettered(layout: Layout, chances: Array) -> bool:
    """Rings, bars and frames are legible too, but they read as the same letter throughout."""
    commonest = np.bincount(chances.argmax(axis=2).ravel()).max()
    return bool(
        _legibility(layout, chances).mean() >= LEGIBLE and commonest < 0.6 * layout.inked.size
    )


def _candidates(inks: Iterable[Array], budget: Budget) -> list[tuple[Layout, Array]]:
    """Returns each layout once, with the boxes of its ink, the largest first."""
    candidates = {
        layout.centres.round().tobytes(): (layout, boxes)
        for boxes in inks
        for blobs in size_classes(boxes)
        for layout in (*lattices(blobs, budget), *typed_blocks(blobs))
    }
    return sorted(candidates.values(), key=lambda each: (-each[0].inked.size, -each[0].inked.sum()))


def _read(grey: Array, turns: int, layout: Layout | None, budget: Budget) -> Found | None:
    """Reads the cells, and drops the edges without letters, such as the numbers of the rows."""
    if layout is None:
        return None
    chances = read_cells(grey, layout, budget)
    window = trim(1 - chances[:, :, NOTHING])
    if not window or not _lettered(layout[window], chances[window]):
        return None
    # What was dropped had ink in step with the grid, so it may be letters that cannot be read.
    dropped = np.ones(layout.inked.shape, np.uint8)
    dropped[window] = 0
    edges = cv2.dilate(dropped, np.ones((3, 3)))[window] > 0
    edges |= open_edges(grey, layout[window], budget)
    return Found(grey, turns, layout[window], chances[window], edges)
