"""Reads running text with RapidOCR: the words around a grid, and tiles of several letters."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from rapidocr import RapidOCR

from misfortune.budget import Budget
from misfortune.grids.grid import Cell
from misfortune.grids.printed import Printed
from misfortune_bot.media.pictures.blobs import Array
from misfortune_bot.media.pictures.layout import Layout

# Finding text takes time and memory by the pixel, so the page shrinks until it is within both.
MAX_PIXELS = 600_000
MAX_LETTER_SIZE = 22  # of the grid's letters; a list is seldom under a third of their size
MAX_LINES = 200
MAX_LENGTH = 60  # in heights of the line; reading takes memory by the square of this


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
    return read_line(grey, layout.corners(0.85, height)[cell])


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
        lines.append(Printed(read_line(page, box)[0], *box.min(axis=0), *box.max(axis=0)))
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


def read_line(page: Array, box: Array) -> tuple[str, float]:
    """Reads the line in a box, whose corners run clockwise from its top left."""
    width, height = np.linalg.norm(box[[1, 3]] - box[0], axis=1).round().astype(int)
    if width > MAX_LENGTH * height:
        return "", 0
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    flatten = cv2.getPerspectiveTransform(box.astype(np.float32), corners)
    strip = cv2.warpPerspective(page, flatten, (width, height), borderMode=cv2.BORDER_REPLICATE)
    result = _ocr()(strip, use_det=False, use_rec=True)
    return (result.txts[0], result.scores[0]) if result.txts else ("", 0)
