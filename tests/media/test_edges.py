"""A grid that is read at the wrong size must not look certain."""

import random
from itertools import product

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from misfortune.budget import Budget
from misfortune.grids.grid import Grid
from misfortune_bot.media.pictures.reader import read_picture
from misfortune_data.font import FONT
from tests.media.puzzles import Puzzle, word_search

SIDE, STEP, MARGIN = 8, 60, 120
END = MARGIN + SIDE * STEP
EDGES = {
    "top": (MARGIN, MARGIN, END, MARGIN + STEP),
    "bottom": (MARGIN, END - STEP, END, END),
    "left": (MARGIN, MARGIN, MARGIN + STEP, END),
    "right": (END - STEP, MARGIN, END, END),
}


def sheet(seed, font=FONT, size=34, case=str.upper):
    rows, words = word_search(random.Random(seed), SIDE, SIDE)
    image = Image.new("RGB", (END + 3 * MARGIN, END + MARGIN), "white")
    draw, face = ImageDraw.Draw(image), ImageFont.truetype(font, size)
    for row, column in product(range(SIDE), repeat=2):
        centre = MARGIN + (column + 0.5) * STEP, MARGIN + (row + 0.5) * STEP
        draw.text(centre, case(rows[row][column]), "black", face, anchor="mm")
    return Puzzle(image, rows, list(words))


def with_list(seed, gap, font=FONT, size=34, case=str.upper):
    """Prints the words in the grid's own type and in line with its rows, that far from its side."""
    puzzle = sheet(seed, font, size, case)
    draw, face = ImageDraw.Draw(puzzle.image), ImageFont.truetype(font, size)
    for row, word in enumerate(puzzle.words):
        draw.text((END + gap, MARGIN + (row + 0.5) * STEP), case(word), "black", face, anchor="lm")
    return puzzle


def smudged(strip):
    return strip.filter(ImageFilter.GaussianBlur(5))


def faded(strip):
    return strip.point(lambda level: 190 + level * 65 // 255)


def struck_out(strip):
    ends = STEP / 4, STEP / 2, strip.width - STEP / 4, strip.height - STEP / 2
    if strip.height > strip.width:
        ends = STEP / 2, STEP / 4, STEP / 2, strip.height - STEP / 4
    ImageDraw.Draw(strip).line(ends, "navy", 5)
    return strip


def mostly_hidden(strip):
    strip.paste(
        "white", (0, 0, max(strip.width - 3 * STEP, STEP), max(strip.height - 3 * STEP, STEP))
    )
    return strip


HARMS = [smudged, faded, struck_out, mostly_hidden]
HARMED = [*zip(HARMS, EDGES, strict=True), *zip(HARMS, reversed(EDGES), strict=True)]


def harmed(puzzle, harm, edge):
    puzzle.image.paste(harm(puzzle.image.crop(EDGES[edge])), EDGES[edge])
    return puzzle


@pytest.mark.parametrize(("harm", "edge"), HARMED)
def test_an_edge_that_is_lost_leaves_the_next_one_doubtful(harm, edge):
    reading = read_picture(harmed(sheet(0), harm, edge).image, Budget(), with_words=False)
    height, width = reading.grid.height, reading.grid.width
    if (height, width) != (SIDE, SIDE):
        axis, place = {
            "top": (0, 0),
            "bottom": (0, height - 1),
            "left": (1, 0),
            "right": (1, width - 1),
        }[edge]
        assert {cell for cell in reading.grid.cells() if cell[axis] == place} <= set(reading.doubts)
    else:
        right = Grid.of(sheet(0).rows).cells()
        assert {cell for cell, _ in reading.grid.cells().items() - right.items()} <= set(
            reading.doubts
        )


def test_printed_words_do_not_make_an_open_edge_certain():
    puzzle = harmed(with_list(0, 90), mostly_hidden, "bottom")
    reading = read_picture(puzzle.image, Budget())
    assert reading.words and reading.grid == Grid.of(puzzle.rows[:-1])
    assert reading.doubts == tuple((SIDE - 2, column) for column in range(SIDE))


@pytest.mark.parametrize("gap", [10, 30])
@pytest.mark.parametrize(("size", "case"), [(34, str.upper), (48, str.upper), (44, str.lower)])
def test_a_list_in_line_with_the_rows_is_no_part_of_the_grid(gap, size, case):
    puzzle = with_list(gap, gap, FONT, size, case)
    assert read_picture(puzzle.image, Budget(), with_words=False).grid == Grid.of(puzzle.rows)
