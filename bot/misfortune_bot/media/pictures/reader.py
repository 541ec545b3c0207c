"""Reads a puzzle from a picture's pixels."""

import re

import cv2
import numpy as np
from PIL import Image

from misfortune.budget import Budget
from misfortune.grids.grid import HOLE, Cell, Grid, Point
from misfortune.grids.printed import Doubts, as_in_grid, correct_doubts, listed_words
from misfortune.grids.solution import Reading
from misfortune.vocab.letters import fold
from misfortune.vocab.wordlist import WordList
from misfortune_bot.media.pictures.boards import MAX_SIDE
from misfortune_bot.media.pictures.finding import Found, find_grid
from misfortune_bot.media.pictures.glyphs import SEVERAL, read_cells
from misfortune_bot.media.pictures.layout import Layout
from misfortune_bot.media.pictures.text import lines_around, read_badges, read_tile
from misfortune_data.glyphs import LETTERS

MIN_SIDE = 1000  # A smaller picture is enlarged, which keeps its thin strokes whole.
MAX_GAME = 5  # A word search has more rows than this.
SURE = 0.95  # A cell whose likeliest reading has less chance than this is doubtful.
POSSIBLE = 0.002  # A printed word may settle a doubtful cell as any letter with this chance.

cv2.setNumThreads(1)  # Each worker has one core's share.


def read_picture(
    picture: Image.Image, budget: Budget, with_words: bool = True, letters: Grid | None = None
) -> Reading:
    """Finds and reads the grid. Leaving out the printed words saves most of the time.

    Letters that are given are trusted over the picture's. They have no places unless they fit it.
    """
    scale = max(MIN_SIDE / max(picture.size), 1)
    pixels = cv2.resize(np.asarray(picture), None, fx=scale, fy=scale)
    found = find_grid(pixels, budget)
    grid, doubts = (letters, {}) if letters else _letters(found, budget)
    unsure: set[Cell] = set()
    if not letters and max(grid.height, grid.width) <= MAX_SIDE:
        upright = np.ascontiguousarray(np.rot90(pixels, found.turns))
        badges, unread = read_badges(upright, found.layout, budget)
        tiles = grid.cells().keys()
        grid, unsure = Grid(grid.rows, {c: badges[c] for c in tiles if c in badges}), tiles & unread
    words: tuple[str, ...] = ()
    if with_words and not (grid.badges or _is_a_game(found.layout)):
        words = listed_words(grid, doubts, lines_around(found.grey, found.layout, budget))
    if not letters:
        grid, doubts = correct_doubts(grid, doubts, words)
        # A word confirms its letters, but not that the grid ends with them.
        unsure |= {*doubts, *(cell for cell in grid.cells() if found.open_edges[cell])}
    places = _places(found) if (grid.height, grid.width) == found.layout.inked.shape else {}
    listed = WordList(sorted(spelt), spelt) if (spelt := as_in_grid(grid, words)) else None
    return Reading("", grid, listed, from_picture=True, doubts=tuple(sorted(unsure)), places=places)


def _is_a_game(layout: Layout) -> bool:
    """The words beside a game's board are those found so far, and no list to keep to."""
    return max(layout.inked.shape) <= MAX_GAME or layout.holes is not None


def _letters(found: Found, budget: Budget) -> tuple[Grid, Doubts]:
    # A reading that changes when the cell is seen a little nearer or farther is not sure.
    views = [read_cells(found.grey, found.layout, budget, zoom) for zoom in (0.88, 1.1)]
    chances = np.mean([found.chances, *views], axis=0)
    single, several = chances[:, :, :SEVERAL], chances[:, :, SEVERAL]
    rows = [[LETTERS[best] for best in row] for row in single.argmax(axis=2)]
    sureness = single.max(axis=2)
    for row, column in np.argwhere(several > sureness):
        budget.check()
        text, score = read_tile(found.grey, found.layout, (row, column))
        if letters := "".join(re.findall(f"[{LETTERS}]", fold(text))):
            rows[row][column] = letters
            sureness[row, column] = min(score, several[row, column]) * (len(letters) > 1)
    doubtful = (sureness < SURE) | ~found.layout.inked
    if found.layout.holes is not None:
        doubtful &= ~found.layout.holes
        for row, column in np.argwhere(found.layout.holes):
            rows[row][column] = HOLE
    doubts = {
        (row, column): {LETTERS[each] for each in np.flatnonzero(single[row, column] > POSSIBLE)}
        for row, column in np.argwhere(doubtful).tolist()
    }
    return Grid.of(rows), doubts


def _places(found: Found) -> dict[Cell, list[Point]]:
    corners = found.layout.corners() / found.grey.shape[::-1]
    for _ in range(found.turns):
        corners = np.stack([1 - corners[..., 1], corners[..., 0]], axis=-1)
    return {(row, n): corners[row, n].tolist() for row, n in np.ndindex(corners.shape[:2])}
