"""A grid as a picture of tiles."""

import math
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from misfortune.grids.grid import Cell, Grid, Path
from misfortune.grids.solution import Solution
from misfortune.words.language import ENGLISH, Language
from misfortune.words.letters import capitals
from misfortune_bot.locales import _
from misfortune_bot.locales.notes import where
from misfortune_bot.media import MAX_ALT_TEXT
from misfortune_bot.media.bands import draw_bands
from misfortune_data.font import FONT

SIDE = 1400  # pixels, unless that makes the tiles too small or too large
SMALLEST, LARGEST = 28, 128
SMOOTH = 4  # Pillow draws jagged shapes, so they are drawn this much larger and reduced

TABLE, PAPER, INK = "#23302b", "#fffcf4", "#26201a"
PLAIN, MARKED, FIRST, LINK = "#efe4cb", "#ffc233", "#ff8a3d", "#d1350f"
ARROW = [(0.66, 0.5), (0.37, 0.38), (0.44, 0.5), (0.37, 0.62)]  # pointing right, on a unit tile


def draw(grid: Grid, path: Path = (), language: Language = ENGLISH) -> bytes:
    """Returns a PNG of the grid, with the path marked."""
    return encoded(_tiles(grid, path, language), "PNG")


def encoded(picture: Image.Image, kind: Literal["PNG", "JPEG"]) -> bytes:
    file = BytesIO()
    picture.save(file, kind, quality=88, subsampling=0)
    return file.getvalue()


def _tiles(
    grid: Grid, path: Path, language: Language | None, words: Sequence[Path] = ()
) -> Image.Image:
    """The path's tiles are gold and joined by arrows, and its first is orange.

    Each of the words gets a band. With no language, the tiles show no points.
    """
    pitch = min(max(SIDE // max(grid.height, grid.width), SMALLEST), LARGEST)
    margin = pitch // 4
    size = grid.width * pitch + 2 * margin, grid.height * pitch + 2 * margin
    picture = Image.new("RGB", size, PLAIN if words else TABLE)

    def corner(cell: Cell) -> tuple[int, int]:
        return margin + cell[1] * pitch, margin + cell[0] * pitch

    def middle(cell: Cell) -> tuple[float, float]:
        return margin + (cell[1] + 0.5) * pitch, margin + (cell[0] + 0.5) * pitch

    cells = grid.cells()
    colours = dict.fromkeys(path, MARKED) | dict.fromkeys(path[:1], FIRST)
    for cell in cells:
        picture.paste(colours.get(cell, PAPER if words else PLAIN), corner(cell), _face(pitch))
    for cell, following in pairwise(path):
        x, y = corner(cell)
        down, right = following[0] - cell[0], following[1] - cell[1]
        picture.paste(
            LINK, (x + right * pitch // 2, y + down * pitch // 2), _link(down, right, pitch)
        )
    draw_bands(picture, [list(map(middle, word)) for word in words], pitch)
    for cell, letters in cells.items():
        value = language.points(letters) if language else None
        picture.paste(INK, corner(cell), _lettering(letters, value, pitch))
    return picture


def draw_solution(solution: Solution) -> Image.Image:
    """Marks every word of a short list, or else the winner."""
    if solution.placed:
        return _tiles(solution.grid, (), None, solution.marked)
    language = None if solution.options.by_length else solution.options.language
    return _tiles(solution.grid, solution.best_path, language)


def alt_text(grid: Grid, path: Path = ()) -> str:
    """Describes the picture, with every letter if they fit."""
    text = _("A {size} grid of letter tiles.", size=grid.size)
    if path:
        start, end = where(path[0]), where(path[-1])
        word = capitals(grid.spell(path))
        text += " " + _("{word} is marked, from {start} to {end}.", word=word, start=start, end=end)
    rows = "; ".join(capitals(" ".join(row)) for row in grid.rows)
    whole = text + " " + _("The rows are: {rows}.", rows=rows)
    return whole if len(whole) <= MAX_ALT_TEXT else text


def _link(down: int, right: int, pitch: int) -> Image.Image:
    """An arrowhead for the gap between two tiles, where it hides no letter."""
    side = pitch * SMOOTH
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).polygon([(x * side, y * side) for x, y in ARROW], fill=255)
    return mask.rotate(math.degrees(math.atan2(-down, right))).reduce(SMOOTH)


@lru_cache(maxsize=8)
def _face(pitch: int) -> Image.Image:
    side = pitch * SMOOTH
    mask = Image.new("L", (side, side))
    gap = side * 0.04
    ImageDraw.Draw(mask).rounded_rectangle((gap, gap, side - gap, side - gap), side / 7, fill=255)
    return mask.reduce(SMOOTH)


@lru_cache(maxsize=256)
def _lettering(letters: str, value: int | None, pitch: int) -> Image.Image:
    mask = Image.new("L", (pitch, pitch))
    pen = ImageDraw.Draw(mask)
    label = capitals(letters[0]) + letters[1:]
    size = pitch * 0.54
    size *= min(1, pitch * 0.7 / max(_font(size).getlength(label), 1))
    x, y = (0.5, 0.5) if value is None else (0.47, 0.46)
    pen.text((pitch * x, pitch * y), label, fill=255, font=_font(size), anchor="mm")
    if value is not None:
        small = _font(max(pitch * 0.2, 8))
        pen.text((pitch * 0.89, pitch * 0.89), str(value), fill=255, font=small, anchor="rs")
    return mask


@lru_cache(maxsize=16)
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONT), size)
