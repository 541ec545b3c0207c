"""Makes out a game's whole board from those of its letters that a lattice found.

A lattice is of one shade of ink, so it misses lit tiles and letters that a line runs through.
"""

from dataclasses import replace

import cv2
import numpy as np

from misfortune.budget import Budget
from misfortune_bot.media.pictures.glyphs import SEVERAL, read_cells, squares
from misfortune_bot.media.pictures.layout import MIN_SIDE, Array, Layout
from misfortune_data.glyphs import LETTER_SIZE, SIDE

MIN_LETTERS, MIN_DIFFERENT = 6, 4
MAX_SIDE = 7
MARGIN = 3  # how many rows and columns are looked at, on each side of those letters
CLEAR = 0.9
UNSQUARE, ROOMY = 0.15, 1.45
FULL = 0.6  # the least share of a board's places that have tiles
ALIKE = 0.7  # Letters whose surroundings agree less than this are on no tiles.
# These are parts of a tile's square, which is one step wide.
RADII = np.maximum(*abs(np.indices((SIDE, SIDE)) - (SIDE - 1) / 2)) / SIDE
MIDDLE, FACE = RADII < 0.2, RADII < 0.33


def whole_board(colours: Array, grey: Array, patch: Layout, budget: Budget) -> Layout | None:
    """Returns the tiles that adjoin the patch's letters, with the holes among them."""
    across, down = np.linalg.norm(patch.steps, axis=3).mean(axis=(0, 1))
    if abs(across - down) > UNSQUARE * across or across < ROOMY * patch.letter_size:
        return None  # The letters of prose fall into rows and columns too, but not on tiles.
    if not (known := _letters(grey, patch, budget)).any():
        return None
    wide = _widened(replace(patch, inked=known))
    zoom = SIDE * wide.letter_size / LETTER_SIZE / wide.stride
    tiles, known = squares(colours, wide, zoom).astype(np.float32), wide.inked
    likeness = _likeness(tiles, known)
    if (usual := np.median(likeness[known])) < ALIKE:
        return None
    contrast = tiles[:, :, MIDDLE].std(axis=2).max(axis=2)
    marked = contrast > 0.15 * np.median(contrast[known])
    clear = read_cells(grey, wide, budget)[..., :SEVERAL].max(axis=2) > CLEAR
    tiled = _joined(marked & (likeness > np.where(clear, 0.4, 0.6) * usual), known)
    holes = ~marked & (likeness < 0.9 * usual)  # A blank tile may have lost its letter.
    left, top, width, height = cv2.boundingRect(tiled.view(np.uint8))
    board = replace(wide, inked=tiled, holes=holes)[top : top + height, left : left + width]
    sized = MIN_SIDE <= min(width, height) <= max(width, height) <= MAX_SIDE
    if not sized or board.inked.mean() <= FULL:
        return None
    between = board.beyond(np.s_[:, :], np.array([0.5, 0]))  # Only prose has letters there too.
    return None if _letters(grey, between, budget).any() else board


def _letters(grey: Array, patch: Layout, budget: Budget) -> Array:
    """Marks the cells that are clear letters, if those are many and varied."""
    chances = read_cells(grey, patch, budget)[..., :SEVERAL]
    clear = patch.inked & (chances.max(axis=2) > CLEAR)
    many = clear.sum() >= max(MIN_LETTERS, patch.inked.sum() / 2)
    return np.asarray(clear & (many and len(set(chances.argmax(axis=2)[clear])) >= MIN_DIFFERENT))


def _widened(patch: Layout) -> Layout:
    """Carries the rows and columns of the inked cells on, straight, for `MARGIN` cells."""
    inked = np.pad(patch.inked, MARGIN)
    rows, columns = np.indices(inked.shape)
    terms = np.dstack([columns, rows, np.ones_like(rows)])
    plane = np.linalg.lstsq(terms[inked], patch.centres[patch.inked])[0]
    centres = terms @ plane
    centres[inked] = patch.centres[patch.inked]
    steps = np.broadcast_to(plane[:2], (*inked.shape, 2, 2))
    return Layout(centres, steps, inked, patch.letter_size)


def _likeness(tiles: Array, known: Array) -> Array:
    """Measures how well each square's outlines match a known tile's, whatever its colours."""
    slopes = np.hypot(*np.gradient(tiles, axis=(2, 3))).max(axis=4)
    outlines = np.sqrt(slopes[:, :, ~FACE])
    outlines -= outlines.mean(axis=2, keepdims=True)
    usual = np.median(outlines[known], axis=0)
    lengths = np.linalg.norm(outlines, axis=2) * np.linalg.norm(usual)
    return np.asarray(outlines @ usual / (lengths + 1))


def _joined(cells: Array, known: Array) -> Array:
    """Keeps the group of touching cells that holds most of the known ones."""
    groups = cv2.connectedComponents(cells.view(np.uint8))[1]
    return np.asarray(cells & (groups == np.bincount(groups[known & cells], minlength=1).argmax()))
