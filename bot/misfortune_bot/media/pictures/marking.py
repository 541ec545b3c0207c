"""Draws the answer on the user's own picture."""

import colorsys
import io
import math
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median

from PIL import Image, ImageDraw, ImageFont, ImageOps

from misfortune.grids.grid import Cell, Path
from misfortune.grids.pictured import Point
from misfortune_bot.media.pictures.opening import open_picture
from misfortune_data.font import FONT

SIDE = 1400
GOLDEN_TURN = 0.381966  # Hues that are this far apart never repeat.
TINT = 80  # of 255: the letters show through a word's stroke
DOUBT = (220, 20, 40)


def word_colour(index: int) -> tuple[int, int, int]:
    red, green, blue = colorsys.hsv_to_rgb((0.36 + index * GOLDEN_TURN) % 1, 0.9, 0.9)
    return round(255 * red), round(255 * green), round(255 * blue)


def mark_picture(
    content: bytes,
    places: Mapping[Cell, Sequence[Point]],
    paths: Sequence[Path],
    doubts: Collection[Cell],
) -> bytes:
    """Returns a JPEG with a stroke over each path, and a box with a ? on each doubtful cell."""
    picture = ImageOps.contain(open_picture(content), (SIDE, SIDE))
    corners = {
        cell: [(x * picture.width, y * picture.height) for x, y in place]
        for cell, place in places.items()
    }
    side = median(min(math.dist(a, b), math.dist(b, c)) for a, b, c, _ in corners.values())
    for index, path in enumerate(paths):
        _stroke(picture, [_middle(corners[cell]) for cell in path], side, word_colour(index))
    for cell in doubts:
        _query(picture, corners[cell], side)
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def _middle(corners: Sequence[Point]) -> Point:
    return fmean(x for x, _ in corners), fmean(y for _, y in corners)


def _stroke(
    picture: Image.Image, points: Sequence[Point], side: float, colour: tuple[int, int, int]
) -> None:
    """Draws a tinted band with a solid rim. It is wider at the word's first letter."""
    left, top = (int(min(axis) - side) for axis in zip(*points, strict=True))
    right, bottom = (int(max(axis) + side) for axis in zip(*points, strict=True))
    # Pillow draws jagged edges, so the mask is drawn at twice the size and shrunk.
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    points = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    draw = ImageDraw.Draw(mask)
    for radius, opacity in (0.72 * side, 255), (0.72 * side - max(0.07 * side, 3), TINT):
        draw.line(points, opacity, round(2 * radius))
        for index, point in enumerate(points):
            draw.circle(point, max(radius + 0.2 * side * (index == 0), 1), opacity)
    picture.paste(colour, (left, top), mask.reduce(2))


def _query(picture: Image.Image, corners: Sequence[Point], side: float) -> None:
    draw = ImageDraw.Draw(picture)
    draw.line([*corners, *corners[:2]], DOUBT, max(round(side / 16), 2), joint="curve")
    radius = max(side / 5, 5)
    draw.circle(corners[1], radius, DOUBT)
    draw.text(corners[1], "?", "white", ImageFont.truetype(FONT, 1.6 * radius), anchor="mm")
