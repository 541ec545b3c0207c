"""Reads the cells of a layout with the project's own model."""

from functools import cache

import cv2
import numpy as np
import onnxruntime

from misfortune.budget import Budget
from misfortune_bot.media.pictures.layout import Array, Layout
from misfortune_data.glyphs import LETTER_SIZE, LETTERS, MODEL, SIDE

SEVERAL, NOTHING = -2, -1  # where these stand among a cell's chances, after the letters
ODDS = [1 if letter.isascii() else 0.3 for letter in LETTERS]  # A speck is likelier than an accent.
OTHER_CASE = 0.02  # the odds of a small letter among capitals, or the reverse
OFFSETS = np.indices((SIDE, SIDE)).T.reshape(-1, 2) - (SIDE - 1) / 2  # of each pixel of a square


@cache
def _model() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(MODEL, options, ["CPUExecutionProvider"])


def squares(grey: Array, layout: Layout, zoom: float = 1) -> Array:
    """Cuts out each cell, upright and at the model's scale."""
    scale = zoom * LETTER_SIZE / layout.letter_size
    shrink = min(1.5 * scale, 1)  # Warping samples too sparsely to do all the shrinking.
    # Only the part of the picture around the cells is shrunk, since they may be a single row.
    points = layout.centres.reshape(-1, 2).clip(0, grey.shape[1::-1])
    left, top = (points.min(axis=0) - SIDE / scale).clip(min=0).astype(int)
    right, bottom = (points.max(axis=0) + SIDE / scale).astype(int)
    part = grey[top:bottom, left:right]
    small = cv2.resize(part, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    usual = np.median(np.linalg.norm(layout.steps, axis=3), axis=(0, 1))
    axes = layout.steps / usual[:, None] * shrink / scale
    middles = (layout.centres - (left, top)) * shrink - 0.5
    at = np.moveaxis(middles[:, :, None] + OFFSETS @ axes, 3, 1).astype(np.float32, order="C")
    cut = [cv2.remap(small, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for x, y in at]
    return np.reshape(cut, (*layout.inked.shape, SIDE, SIDE, *grey.shape[2:]))


def read_cells(grey: Array, layout: Layout, budget: Budget, zoom: float = 1) -> Array:
    """Returns each cell's chances of being each of `LETTERS`, several letters, and no letter."""
    rows = []
    for row in squares(grey, layout, zoom):
        budget.check()
        rows.append(_model().run(None, {"squares": row})[0])
    small, capital, rest = np.split(np.array(rows), [len(LETTERS), 2 * len(LETTERS)], axis=2)
    # A grid keeps to one case, which is all that tells an I from an l in many fonts.
    usual, other = (small, capital) if small.sum() > capital.sum() else (capital, small)
    chances = np.concatenate([(usual + OTHER_CASE * other) * ODDS, rest], axis=2)
    chances[:, :, SEVERAL] *= layout.spaced  # In close text, those are a letter's neighbours.
    chances += np.finfo(np.float32).tiny
    return np.asarray(chances / chances.sum(axis=2, keepdims=True))
