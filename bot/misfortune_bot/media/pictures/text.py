"""Reads text with RapidOCR: the words around a grid, tiles of several letters, and badges."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import cv2
import numpy as np
from rapidocr import RapidOCR

from misfortune.budget import Budget
from misfortune.grids.grid import BADGES, Cell
from misfortune.grids.printed import Printed
from misfortune_bot.media.pictures.layout import CORNERS, Array, Layout

# Finding text takes time and memory by the pixel, so the page shrinks until it is within both.
MAX_PIXELS = 600_000
MAX_LETTER_SIZE = 22  # of the grid's letters; a list is seldom under a third of their size
MAX_LINES = 200
MAX_LENGTH = 60  # in heights of the line; reading takes memory by the square of this

STEP = 128  # pixels to a tile, once the board is squared up
MARGIN = STEP // 4
LOOKALIKES = str.maketrans("01izo", "dll2d")
ODD = 30  # colour levels
STROKE, CONTRAST = 11, 40  # A badge's letters are thinner than this, and lighter by this much.
MARGINS = 2, 4, 6  # around a label; it is read with each


@cache
def _ocr() -> Any:
    """Returns RapidOCR, whose kind of result depends on the steps that it is asked to run."""
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "Det.limit_side_len": 32,  # By default, a small picture is enlarged.
            "Rec.rec_img_shape": [3, 48, 48],  # By default, a short word is padded to a long one.
        }
    )


def read_tile(grey: Array, layout: Layout, cell: Cell) -> tuple[str, float]:
    """Returns the text of a cell, without the scores in its corners, and how sure that is."""
    height = 1.5 * layout.letter_size / float(np.linalg.norm(layout.steps[cell][1]))
    return _read_line(grey, layout.corners(0.85, height)[cell])


def lines_around(grey: Array, layout: Layout, budget: Budget) -> list[Printed]:
    """Returns the lines of text outside the grid, from the top down."""
    page = _page_without_grid(grey, layout)
    scale = min((MAX_PIXELS / page.size) ** 0.5, MAX_LETTER_SIZE / layout.letter_size, 1)
    lines = []
    small = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    budget.check()
    boxes = _ocr()(small, use_det=True, use_rec=False).boxes
    for box in [] if boxes is None else boxes[:MAX_LINES] / scale:
        budget.check()
        lines.append(Printed(_read_line(page, box)[0], *box.min(axis=0), *box.max(axis=0)))
    return lines


def _page_without_grid(grey: Array, layout: Layout) -> Array:
    """Paints over the grid, and turns the page so that its rows are level."""
    outline = cv2.convexHull(layout.corners().reshape(-1, 2).astype(np.int32))
    left, top, width, height = cv2.boundingRect(outline.clip(min=0))
    paper = float(np.median(grey[top : top + height, left : left + width]))
    page = cv2.fillConvexPoly(grey.copy(), outline, paper)
    across = layout.steps[:, :, 0].mean(axis=(0, 1))
    level = cv2.getRotationMatrix2D((0, 0), np.degrees(np.arctan2(across[1], across[0])), 1)
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * grey.shape[::-1] @ level[:, :2].T
    level[:, 2] = -corners.min(axis=0)
    size = np.ptp(corners, axis=0).astype(int)
    return cv2.warpAffine(page, level, tuple(size), borderValue=paper)


def _read_line(page: Array, box: Array) -> tuple[str, float]:
    """Reads the line in a box, whose corners run clockwise from its top left."""
    width, height = np.linalg.norm(box[[1, 3]] - box[0], axis=1).round().astype(int)
    if width > MAX_LENGTH * height:
        return "", 0
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    flatten = cv2.getPerspectiveTransform(box.astype(np.float32), corners)
    strip = cv2.warpPerspective(page, flatten, (width, height), borderMode=cv2.BORDER_REPLICATE)
    result = _ocr()(strip, use_det=False, use_rec=True)
    return (result.txts[0], result.scores[0]) if result.txts else ("", 0)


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
        readings = [_read_line(dark, box + CORNERS * margin)[0] for margin in MARGINS]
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
