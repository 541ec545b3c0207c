"""Finds a grid that was typed as lines of text, whose columns need not line up."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from misfortune_bot.media.pictures.blobs import Array, Blobs
from misfortune_bot.media.pictures.layout import Layout

MIN_SIDE = 5  # Fewer lines of one length are as likely to be a list of words.
MAX_STRIDE = 3  # in letter sizes, from one letter to the next, or one line to the next


def typed_blocks(blobs: Blobs) -> Iterator[Layout]:
    """Yields each stack of lines that all have the same number of blobs."""
    for paragraph in _paragraphs(blobs):
        runs = [list(run) for _, run in groupby(paragraph, len)]
        block = max(runs, key=len)
        width = len(block[0])
        # A line of nearly that length may be a row that was miscounted, or the next word of a list.
        near_misses = sum(abs(len(line) - width) <= 2 for line in paragraph) - len(block)
        if min(len(block), width) >= MIN_SIDE and not near_misses:
            yield _layout(blobs, np.array(block))


def _lines(blobs: Blobs) -> Iterator[list[int]]:
    each = np.arange(len(blobs.right))
    strides = abs(blobs.centres[blobs.right] - blobs.centres) / blobs.sizes[:, None]
    linked = (blobs.right != each) & (blobs.left[blobs.right] == each)
    linked &= (strides < (MAX_STRIDE, 0.6)).all(axis=1)
    for start in np.setdiff1d(each[linked], blobs.right[linked]):
        line = [start]
        while linked[line[-1]]:
            line.append(blobs.right[line[-1]])
        yield line


def _paragraphs(blobs: Blobs) -> list[list[list[int]]]:
    """Stacks the lines that start under one another."""
    ending_in: dict[int, list[list[int]]] = {}
    for line in sorted(_lines(blobs), key=lambda line: blobs.centres[line[0], 1]):
        ending_in[line[0]] = [line]
        for above in blobs.near(blobs.centres[line[:1]])[0, 1:]:
            offset = abs(blobs.centres[above] - blobs.centres[line[0]]) / blobs.sizes[above]
            if above in ending_in and (offset < (1.5, MAX_STRIDE)).all():
                ending_in[line[0]] = [*ending_in.pop(above), line]
                break
    return list(ending_in.values())


def _layout(blobs: Blobs, block: Array) -> Layout:
    centres = blobs.centres[block]
    across = np.diff(centres, axis=1).mean(axis=(0, 1))
    square_on = np.array([-across[1], across[0]]) / np.linalg.norm(across)
    down = square_on * (np.diff(centres, axis=0) @ square_on).mean()
    steps = np.broadcast_to([across, down], (*block.shape, 2, 2))
    return Layout(centres, steps, np.ones(block.shape, bool), float(np.median(blobs.sizes[block])))
