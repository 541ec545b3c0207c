"""Looks just outside a grid, for a row or a column that was lost."""

import numpy as np

from misfortune.budget import Budget
from misfortune_bot.media.pictures.blobs import Array
from misfortune_bot.media.pictures.glyphs import SEVERAL, read_cells, squares
from misfortune_bot.media.pictures.layout import Layout, Window
from misfortune_data.glyphs import LETTER_SIZE, SIDE

EDGES = {
    (0, -1): np.s_[:1, :],
    (0, 1): np.s_[-1:, :],
    (-1, 0): np.s_[:, :1],
    (1, 0): np.s_[:, -1:],
}
CORE = slice(SIDE // 2 - LETTER_SIZE // 4, SIDE // 2 + LETTER_SIZE // 4)  # of a cell's square
FAINTEST = 0.05  # as a share of the edge's own ink


def open_edges(grey: Array, layout: Layout, budget: Budget) -> Array:
    """Marks the cells of each edge that seems to have more cells beyond it."""
    marked = np.zeros_like(layout.inked)
    for step, edge in EDGES.items():
        outward = np.array(step)
        marked[edge] |= _in_step(grey, layout, edge, outward) or _legible(
            read_cells(grey, layout.beyond(edge, outward), budget)
        )
    return marked


def _legible(chances: Array) -> bool:
    """Says whether many cells are clear letters. Rings and frames read as one letter throughout."""
    letters = np.nonzero(chances[:, :, :SEVERAL] > 0.9)[2]
    return len(set(letters)) > 1 and len(letters) >= 0.5 * chances[:, :, 0].size


def _in_step(grey: Array, layout: Layout, edge: Window, outward: Array) -> bool:
    """Says whether marks lie where more cells would, and not between, as a title's or a list's do.

    They need not be legible, so this finds a row that is smudged, faded or struck out.
    """

    def variety(step: Array, share: float) -> float:
        """Measures how far that share of the cells differ, which leaves out rules and frames."""
        cores = squares(grey, layout.beyond(edge, step))[..., CORE, CORE]
        marks = cores - cores.mean(axis=(2, 3), keepdims=True)
        differences = abs(marks - np.median(marks, axis=(0, 1))).mean(axis=(2, 3))
        return float(np.quantile(differences, 1 - share))

    between = max(variety(step, 0.1) for step in (outward + outward[::-1] / 2, 1.5 * outward))
    return variety(outward, 0.25) > 2 * between + FAINTEST * variety(0 * outward, 0.25)
