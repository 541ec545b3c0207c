"""Reads the badges on the top corners of a board's tiles."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from misfortune.budget import Budget
from misfortune.grids.grid import BADGES, Cell
from misfortune_bot.media.pictures.blobs import Array
from misfortune_bot.media.pictures.layout import Layout
from misfortune_bot.media.pictures.text import read_line

STEP = 128  # pixels to a tile, once the board is squared up
MARGIN = STEP // 4
LOOKALIKES = str.maketrans("01izo", "dll2d")
ODD = 30  # colour levels
STROKE, CONTRAST = 11, 40  # A badge's letters are thinner than this, and lighter by this much.
MARGINS = 2, 4, 6  # around a label; it is read with each
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def read_badges(
    colours: Array, layout: Layout, budget: Budget
) -> tuple[dict[Cell, str], set[Cell]]:
    """Returns the badges, and the tiles that seem to have one that cannot be read."""
    rows, columns = np.indices(layout.inked.shape)
    middles = (np.dstack([columns, rows]) + 0.5) * STEP + MARGIN
    warp = cv2.findHomography(layout.centres.reshape(-1, 2), middles.reshape(-1, 2))[0]
    size = np.array(layout.inked.shape[::-1]) * STEP + 2 * MARGIN
    board = cv2.warpPerspective(colours, warp, size, flags=cv2.INTER_CUBIC)
    light = board.min(axis=2)  # White is light in every channel, and no badge's colour is.
    dark, badges, unsure = 255 - light, {}, set()
    for cell, box in _labels(light):
        budget.check()
        readings = [read_line(dark, box + CORNERS * margin)[0] for margin in MARGINS]
        texts = [re.sub(r"\W", "", text.lower()) for text in readings]
        names = [text.translate(LOOKALIKES) for text in texts if not text.isdigit()]
        if known := [name for name in names if name in BADGES]:
            badges[cell] = max(known, key=known.count)
        if len(set(known)) > 1:
            unsure.add(cell)
    return badges, unsure | (set(_odd_corners(board, layout.inked.shape)) - badges.keys())


def _labels(light: Array) -> Iterator[tuple[Cell, Array]]:
    """Yields the box of each short, light text on a tile's top corner."""
    strokes = cv2.morphologyEx(light, cv2.MORPH_TOPHAT, np.ones((STROKE, STROKE), np.uint8))
    strongest = cv2.dilate(strokes, np.ones((STROKE, STROKE), np.uint8))
    ink = (strokes > np.maximum(strongest // 2, CONTRAST)).view(np.uint8)
    _, blobs, stats, _ = cv2.connectedComponentsWithStats(ink, connectivity=4)
    widths, heights = stats[:, 2:4].T / STEP
    letters = ((heights > 0.06) & (heights < 0.2) & (widths < 0.32))[blobs].view(np.uint8)
    words = cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((1, STEP // 16), np.uint8))
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(words)[2][1:]:
        middle = np.array([left + width / 2, top + height / 2])
        (column, row), (across, down) = np.divmod((middle - MARGIN) / STEP, 1)
        if down < 0.3 and abs(across - 0.5) > 0.2 and 0.9 * height < width < 0.36 * STEP:
            yield (int(row), int(column)), middle + CORNERS * (width / 2, height / 2)


def _odd_corners(board: Array, shape: tuple[int, ...]) -> Iterator[Cell]:
    """Yields the tiles that differ from the usual tile more at a top corner than lower down."""
    tiles = board[MARGIN:-MARGIN, MARGIN:-MARGIN].reshape(shape[0], STEP, shape[1], STEP, 3)
    unusual = abs(tiles - np.median(tiles, axis=(0, 2), keepdims=True)).max(axis=4)
    quarters = unusual.reshape(shape[0], 4, STEP // 4, shape[1], 4, STEP // 4).mean(axis=(2, 5))
    excess = (quarters[:, 0] - quarters[:, 3])[..., [0, 3]].max(axis=2)
    yield from map(tuple, np.argwhere(excess > ODD).tolist())
