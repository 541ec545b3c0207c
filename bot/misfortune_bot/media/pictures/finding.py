"""Chooses, of all that is laid out like a grid, what reads best as one."""

from dataclasses import dataclass

import numpy as np

from misfortune.budget import Budget
from misfortune.grids.pictured import NoGrid
from misfortune_bot.media.pictures.blobs import Array, ink_boxes, size_classes
from misfortune_bot.media.pictures.glyphs import NOTHING, SEVERAL, read_cells
from misfortune_bot.media.pictures.lattice import lattices
from misfortune_bot.media.pictures.layout import Layout, centred, trim
from misfortune_bot.media.pictures.lines import typed_blocks

LEGIBLE = 0.75  # the least share of a grid's cells that read as letters
CLEAR = 0.9  # With this share, the picture is surely the right way up.
FLAWLESS = 0.985  # With this share, there is no need to look again.
LEVELS = (0.36, 0.68)  # The first keeps thin strokes, and the second sees through highlighter.
EDGES = {
    (0, -1): np.s_[:1, :],
    (0, 1): np.s_[-1:, :],
    (-1, 0): np.s_[:, :1],
    (1, 0): np.s_[:, -1:],
}


@dataclass(frozen=True)
class Found:
    grey: Array  # the picture, turned so that the grid is upright
    turns: int  # how many quarter turns anticlockwise that took
    layout: Layout
    chances: Array

    @property
    def legibility(self) -> Array:
        """Holds each cell's chance of being its likeliest letter. A cell without ink has half."""
        return np.asarray(self.chances[:, :, :NOTHING].max(axis=2) / (2 - self.layout.inked))

    @property
    def score(self) -> float:
        """A legible cell counts for the grid, and an illegible one against it."""
        return float((2 * self.legibility - 1).sum())


def find_grid(grey: Array, budget: Budget) -> Found:
    best = None
    for turns in range(4):
        turned, laid_out = np.ascontiguousarray(np.rot90(grey, turns)), False
        for level in LEVELS:
            for layout, boxes in _candidates(turned, level, budget):
                laid_out = True
                if best and layout.inked.size * FLAWLESS <= best.score:
                    break  # Nothing that is left could do much better.
                found = _read(turned, turns, centred(layout, boxes), budget)
                if found and (not best or found.score > best.score):
                    best = found
            if best and best.legibility.mean() >= FLAWLESS and not open_edges(best, budget).any():
                return best
        # A lattice is one whichever way up, so where there is none a turn will not help.
        if not laid_out or (best and best.legibility.mean() >= CLEAR):
            break
    if not best:
        raise NoGrid
    return best


def open_edges(found: Found, budget: Budget) -> Array:
    """Marks each edge that has more letters beyond it, since a row may have been lost there."""
    marked = np.zeros_like(found.layout.inked)
    for step, edge in EDGES.items():
        chances = read_cells(found.grey, found.layout.beyond(edge, step), budget)
        marked[edge] |= _lettered(chances[:, :, :SEVERAL].max(axis=2), chances)
    return marked


def _lettered(legibility: Array, chances: Array) -> bool:
    """Rings, bars and frames are legible too, but they read as the same letter throughout."""
    commonest = np.bincount(chances.argmax(axis=2).ravel()).max()
    return bool(legibility.mean() >= LEGIBLE and commonest < 0.6 * legibility.size)


def _candidates(grey: Array, level: float, budget: Budget) -> list[tuple[Layout, Array]]:
    """Returns each layout with the boxes of its ink, the largest first."""
    candidates = [
        (layout, boxes)
        for boxes in ink_boxes(grey, level)
        for blobs in size_classes(boxes)
        for layout in (*lattices(blobs, budget), *typed_blocks(blobs))
    ]
    return sorted(candidates, key=lambda each: (-each[0].inked.size, -each[0].inked.sum()))


def _read(grey: Array, turns: int, layout: Layout | None, budget: Budget) -> Found | None:
    """Reads the cells, and drops the edges without letters, such as the numbers of the rows."""
    if layout is None:
        return None
    chances = read_cells(grey, layout, budget)
    window = trim(1 - chances[:, :, NOTHING])
    found = window and Found(grey, turns, layout[window], chances[window])
    return found if found and _lettered(found.legibility, found.chances) else None
