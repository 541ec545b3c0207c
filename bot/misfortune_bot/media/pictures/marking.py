"""Draws the answer on the user's own picture."""

import math
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median

from PIL import Image, ImageDraw, ImageOps

from misfortune.grids.grid import Cell, Path
from misfortune.grids.pictured import Point
from misfortune_bot.media import fonts
from misfortune_bot.media.bands import draw_bands
from misfortune_bot.media.pictures.opening import open_picture

SIDE = 1400
DOUBT = (220, 20, 40)


def mark_picture(
    content: bytes,
    places: Mapping[Cell, Sequence[Point]],
    paths: Sequence[Path],
    doubts: Collection[Cell],
) -> Image.Image:
    """Returns the picture with a band over each path, and a box with a ? on each doubtful cell."""
    picture = ImageOps.contain(open_picture(content), (SIDE, SIDE))
    corners = {
        cell: [(x * picture.width, y * picture.height) for x, y in place]
        for cell, place in places.items()
    }
    side = median(min(math.dist(a, b), math.dist(b, c)) for a, b, c, _ in corners.values())
    draw_bands(picture, [[_middle(corners[cell]) for cell in path] for path in paths], side)
    for cell in doubts:
        _query(picture, corners[cell], side)
    return picture


def _middle(corners: Sequence[Point]) -> Point:
    return fmean(x for x, _ in corners), fmean(y for _, y in corners)


def _query(picture: Image.Image, corners: Sequence[Point], side: float) -> None:
    draw = ImageDraw.Draw(picture)
    draw.line([*corners, *corners[:2]], DOUBT, max(round(side / 16), 2), joint="curve")
    radius = max(side / 5, 5)
    draw.circle(corners[1], radius, DOUBT)
    draw.text(corners[1], "?", "white", fonts.sized(1.6 * radius), anchor="mm")
