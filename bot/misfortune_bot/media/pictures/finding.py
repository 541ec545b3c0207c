"""Chooses, of all that is laid out like a grid, what reads best as one, and checks its edges."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from misfortune.budget import Budget
from misfortune.grids.grid import check_size
from misfortune.reading.grid import NoGrid
from misfortune_bot.media.pictures.boards import MAX_SIDE, whole_board
from misfortune_bot.media.pictures.glyphs import NOTHING, SEVERAL, read_cells, squares
from misfortune_bot.media.pictures.lattice import lattices, typed_blocks
from misfortune_bot.media.pictures.layout import (
    Array,
    Layout,
    Window,
    centred,
    ink_boxes,
    size_classes,
    trim,
)
from misfortune_data.glyphs import LETTER_SIZE, SIDE

LEGIBLE = 0.75  # the least share of a grid's cells that read as letters
MIN_SCORE = 8  # A clean 3 x 3 scores 9, and the holes in the letters of a few words score less.
MAX_CELLS = 20_000  # that are laid out in all, so that no picture holds a worker for long
SAMPLED = 4  # rows of a large layout, which show whether the rest is worth reading
CLEAR = 0.9  # With this share, the picture is surely the right way up.
FLAWLESS = 0.985  # With this share, there is no need to look again.
# The first look keeps thin strokes, and the second sees through highlighter. The third drops faint
# gaps between large tiles, which the others break into pieces of a letter's size.
LOOKS = (0.36, 1), (0.68, 1), (0.36, 3)

EDGES = {
    (0, -1): np.s_[:1, :],
    (0, 1): np.s_[-1:, :],
    (-1, 0): np.s_[:, :1],
    (1, 0): np.s_[:, -1:],
}
CORE = slice(SIDE // 2 - LETTER_SIZE // 4, SIDE // 2 + LETTER_SIZE // 4)  # of a cell's square
FAINTEST = 0.05  # as a share of the edge's own ink


@dataclass(frozen=True)
class Found:
    grey: Array  # the picture, turned so that the grid is upright
    turns: int  # how many quarter turns anticlockwise that took
    layout: Layout
    chances: Array
    open_edges: Array  # the cells beyond which a row or a column may have been lost

    @property
    def legibility(self) -> Array:
        legibility = _legibility(self.layout, self.chances)
        if self.layout.holes is None:
            return legibility
        # A tile is part of its board, whatever is drawn over its letter.
        return np.asarray(np.maximum(legibility, 0.7 * self.layout.inked)[~self.layout.holes])

    @property
    def score(self) -> float:
        """A legible cell counts for the grid, and an illegible one against it. Tiles win a tie."""
        return float((2 * self.legibility - 1).sum()) + 0.5 * (self.layout.holes is not None)


def find_grid(picture: Array, budget: Budget) -> Found:
    best, cells = None, 0
    for turns in range(4):
        colours, before = np.ascontiguousarray(np.rot90(picture, turns)), cells
        grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
        for look in LOOKS[:2] if turns else LOOKS:  # Tiles are seldom on their side.
            layouts, patches = _candidates(ink_boxes(grey, *look), budget)
            for layout, boxes in layouts:
                if cells < MAX_CELLS and _beats(layout, layout.inked.size * FLAWLESS, best):
                    best = _better(_read(grey, turns, centred(layout, boxes), budget), best)
                cells += layout.inked.size
            for patch in [] if turns else patches:
                if _beats(patch, MAX_SIDE**2, best):
                    best = _better(_read_board(colours, grey, patch, best, budget), best)
            flawless = best and best.legibility.mean() >= FLAWLESS and not best.open_edges.any()
            if flawless or cells >= MAX_CELLS:
                break
        # A lattice is one whichever way up, so where there is none a turn will not help.
        if not before < cells < MAX_CELLS or (best and best.legibility.mean() >= CLEAR):
            break
    if not best:
        raise NoGrid
    return best


def _better(found: Found | None, best: Found | None) -> Found | None:
    return found if found and _beats(found.layout, found.score, best) else best


def _beats(layout: Layout, score: float, best: Found | None) -> bool:
    def dwarfs(board: Layout, text: Layout) -> bool:
        return board.spaced and not text.spaced and board.letter_size > 1.5 * text.letter_size

    if best is None or dwarfs(layout, best.layout):
        return score > MIN_SCORE
    return score > best.score and not dwarfs(best.layout, layout)


def _legibility(layout: Layout, chances: Array) -> Array:
    """Returns each cell's chance of being its likeliest letter. A cell without ink has half."""
    return np.asarray(chances[:, :, :NOTHING].max(axis=2) / (2 - layout.inked))


def _lettered(layout: Layout, chances: Array) -> bool:
    """Rings, bars and frames are legible too, but they read as the same letter throughout."""
    commonest = np.bincount(chances.argmax(axis=2).ravel()).max()
    return bool(
        _legibility(layout, chances).mean() >= LEGIBLE and commonest < 0.6 * layout.inked.size
    )


def _candidates(
    inks: Iterable[Array], budget: Budget
) -> tuple[list[tuple[Layout, Array]], list[Layout]]:
    """Returns each layout once, with its ink, the largest first; and each patch of a board."""
    candidates, patches = {}, {}
    for boxes in inks:
        for blobs in size_classes(boxes):
            layouts = []
            for lattice in lattices(blobs, budget):
                if patch := lattice.patch():
                    patches[patch.centres.round().tobytes()] = patch
                if (layout := lattice.layout()) and layout.spaced:
                    layouts.append(layout)
            for layout in *layouts, *typed_blocks(blobs):
                check_size(*layout.inked.shape)  # Reading so many cells would hold up a worker.
                candidates[layout.centres.round().tobytes()] = layout, boxes
    ranked = sorted(
        candidates.values(), key=lambda each: (-each[0].inked.size, -each[0].inked.sum())
    )
    return ranked, list(patches.values())


def _read_board(
    colours: Array, grey: Array, patch: Layout, best: Found | None, budget: Budget
) -> Found | None:
    if not (board := whole_board(colours, grey, patch, budget)):
        return None
    if best and best.layout.inked.all() and np.array_equal(best.layout.inked, board.inked):
        # The same cells were found already, and centred on all their ink, such as a Q and its u.
        return replace(best, layout=replace(best.layout, holes=board.holes))
    chances = read_cells(grey, board, budget)
    legible = _legibility(board, chances)[board.inked].mean() >= LEGIBLE
    return Found(grey, 0, board, chances, np.zeros_like(board.inked)) if legible else None


def _read(grey: Array, turns: int, layout: Layout | None, budget: Budget) -> Found | None:
    """Reads the cells, and drops the edges without letters, such as the numbers of the rows."""
    if layout is None:
        return None
    if (every := len(layout.inked) // SAMPLED) >= SAMPLED * 2:
        sample = layout[every // 2 :: every, :]
        if not _lettered(sample, read_cells(grey, sample, budget)):
            return None
    chances = read_cells(grey, layout, budget)
    window = trim(1 - chances[:, :, NOTHING])
    if not window or not _lettered(layout[window], chances[window]):
        return None
    # What was dropped had ink in step with the grid, so it may be letters that cannot be read.
    dropped = np.ones(layout.inked.shape, np.uint8)
    dropped[window] = 0
    edges = cv2.dilate(dropped, np.ones((3, 3)))[window] > 0
    edges |= _open_edges(grey, layout[window], budget)
    return Found(grey, turns, layout[window], chances[window], edges)


def _open_edges(grey: Array, layout: Layout, budget: Budget) -> Array:
    """Marks the cells of each edge that seems to have more cells beyond it."""
    marked = np.zeros_like(layout.inked)
    for step, edge in EDGES.items():
        outward = np.array(step)
        marked[edge] |= _in_step(grey, layout, edge, outward) or _has_letters(
            read_cells(grey, layout.beyond(edge, outward), budget)
        )
    return marked


def _has_letters(chances: Array) -> bool:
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
