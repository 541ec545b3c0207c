"""Marks words on a picture as a pen would, each with a band of its own colour."""

import colorsys
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

GOLDEN_TURN = 0.381966  # Hues that are this far apart never repeat.
TINT = 80  # of 255: the letters show through a band

Point = tuple[float, float]
Colour = tuple[int, int, int]


def word_colour(index: int) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb((0.36 + index * GOLDEN_TURN) % 1, 0.9, 0.85)
    return round(255 * red), round(255 * green), round(255 * blue)


def draw_bands(picture: Image.Image, words: Sequence[Sequence[Point]], side: float) -> None:
    """Each word is the middles of its cells, which have that side. The first word lies on top."""
    for index, points in reversed(list(enumerate(words))):
        _band(picture, points, side, word_colour(index))


def _band(picture: Image.Image, points: Sequence[Point], side: float, colour: Colour) -> None:
    """Draws a tinted band with a solid rim. It is wider at the word's first letter."""
    left, top = (int(min(axis) - side) for axis in zip(*points, strict=True))
    right, bottom = (int(max(axis) + side) for axis in zip(*points, strict=True))
    # Pillow draws jagged edges, so the mask is drawn at twice the size and shrunk.
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    points = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    draw = ImageDraw.Draw(mask)
    # A word that bends is drawn thinner, or its turns would run together.
    bends = sum(map(math.dist, points, points[1:])) > 1.05 * math.dist(points[0], points[-1])
    outer = (0.4 if bends else 0.72) * side
    for radius, opacity in (outer, 255), (outer - max(0.08 * side, 3), TINT):
        draw.line(points, opacity, round(2 * radius))
        for index, point in enumerate(points):
            draw.circle(point, max(radius + (0.92 * side - outer) * (index == 0), 1), opacity)
    picture.paste(colour, (left, top), mask.reduce(2))
