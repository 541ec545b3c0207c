"""Letters a picture, marks words on it as a pen would, and saves it."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from statistics import median

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from misfortune.grids.grid import Cell, Path, Point
from misfortune_data.font import FONT

GOLDEN_ANGLE = 137.508  # Hues that are this far apart never repeat.
TINT = 80  # of 255: the letters show through a band
SIDE = 1400  # pixels
DOUBT = (220, 20, 40)


@lru_cache(maxsize=32)
def font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


def fitted_font(text: str, size: float, width: float) -> ImageFont.FreeTypeFont:
    """Returns the font at that size, or as much smaller as the text needs to fit the width."""
    return font(int(size * min(1, width / max(font(size).getlength(text), 1))))


def encoded(picture: Image.Image, kind: str = "PNG") -> bytes:
    picture.save(file := BytesIO(), kind, quality=88, subsampling=0, compress_level=3)
    return file.getvalue()


def word_colour(index: int) -> tuple[int, ...]:
    return ImageColor.getrgb(f"hsv({(130 + index * GOLDEN_ANGLE) % 360}, 90%, 85%)")


def draw_bands(picture: Image.Image, words: Sequence[Sequence[Point]], side: float) -> None:
    """Draws a tinted band with a solid rim over each straight word, wider at its first letter.

    A word is the middles of its cells, which have that side. The first word lies on top.
    """
    for index, points in reversed(list(enumerate(words))):
        left, top = (int(min(axis) - side) for axis in zip(*points, strict=True))
        right, bottom = (int(max(axis) + side) for axis in zip(*points, strict=True))
        # Pillow draws jagged edges, so the mask is drawn at twice the size and shrunk.
        mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
        line = [(2 * (x - left), 2 * (y - top)) for x, y in points]
        draw, outer = ImageDraw.Draw(mask), 0.72 * side
        for radius, opacity in (outer, 255), (outer - max(0.08 * side, 3), TINT):
            draw.line(line, opacity, round(2 * radius))
            draw.circle(line[0], max(radius + 0.2 * side, 1), opacity)
            draw.circle(line[-1], max(radius, 1), opacity)
        picture.paste(word_colour(index), (left, top), mask.reduce(2))


def mark_picture(
    original: Image.Image,
    places: Mapping[Cell, Sequence[Point]],
    paths: Sequence[Path],
    doubts: Collection[Cell],
) -> Image.Image:
    """Returns the picture with a band over each path, and a box with a ? on each doubtful cell."""
    picture = ImageOps.contain(original, (SIDE, SIDE))
    corners = {
        cell: [(x * picture.width, y * picture.height) for x, y in place]
        for cell, place in places.items()
    }
    side = median(min(math.dist(a, b), math.dist(b, c)) for a, b, c, _ in corners.values())
    middles = {at: ((a[0] + c[0]) / 2, (a[1] + c[1]) / 2) for at, (a, _, c, _) in corners.items()}
    draw_bands(picture, [[middles[cell] for cell in path] for path in paths], side)
    draw, radius = ImageDraw.Draw(picture), max(side / 5, 5)
    for box in map(corners.__getitem__, doubts):
        draw.line([*box, *box[:2]], DOUBT, max(round(side / 16), 2), joint="curve")
        draw.circle(box[1], radius, DOUBT)
        draw.text(box[1], "?", "white", font(1.6 * radius), anchor="mm")
    return picture
