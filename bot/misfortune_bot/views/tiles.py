"""A grid as a picture of tiles."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from misfortune.bestword.grid import Cell, Grid, Path
from misfortune.letters import capitals
from misfortune.scoring import points
from misfortune_data.font import FONT

SIDE = 1400  # pixels, unless that makes the tiles too small or too large
SMALLEST, LARGEST = 28, 128
SMOOTH = 4  # Pillow draws jagged shapes, so they are drawn this much larger and reduced
MAX_ALT = 256  # all that a card's picture takes

TABLE, INK = "#23302b", "#26201a"
PLAIN, MARKED, FIRST, TRAIL = "#efe4cb", "#ffc233", "#ff8a3d", "#f09400"


def draw(grid: Grid, path: Path = (), language: str = "english") -> bytes:
    """A PNG. The path's tiles are gold and joined up, and its first is orange."""
    pitch = min(max(SIDE // max(grid.height, grid.width), SMALLEST), LARGEST)
    margin = pitch // 4
    size = grid.width * pitch + 2 * margin, grid.height * pitch + 2 * margin
    picture = Image.new("RGB", size, TABLE)

    def corner(cell: Cell) -> tuple[int, int]:
        return margin + cell[1] * pitch, margin + cell[0] * pitch

    cells = grid.cells()
    colours = dict.fromkeys(path, MARKED) | dict.fromkeys(path[:1], FIRST)
    for cell in cells:
        picture.paste(colours.get(cell, PLAIN), corner(cell), _face(pitch))
    if len(path) > 1:
        _join(picture, [corner(cell) for cell in path], pitch)
    for cell, letters in cells.items():
        picture.paste(INK, corner(cell), _lettering(letters, points(letters, language), pitch))

    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def alt_text(grid: Grid, path: Path = ()) -> str:
    """The picture in words, with every letter if they fit."""
    text = f"A {grid.size} grid of letter tiles."
    if path:
        start, end = (f"row {row + 1}, column {column + 1}" for row, column in (path[0], path[-1]))
        text += f" {capitals(grid.spell(path))} is marked, from {start} to {end}."
    rows = "; ".join(capitals(" ".join(row)) for row in grid.rows)
    whole = f"{text} The rows are: {rows}."
    return whole if len(whole) <= MAX_ALT else text


def _join(picture: Image.Image, corners: list[tuple[int, int]], pitch: int) -> None:
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs), min(ys)
    mask = Image.new("L", ((max(xs) - left + pitch) * SMOOTH, (max(ys) - top + pitch) * SMOOTH))
    centres = [
        ((x - left + pitch / 2) * SMOOTH, (y - top + pitch / 2) * SMOOTH) for x, y in corners
    ]
    pen = ImageDraw.Draw(mask)
    width = pitch * SMOOTH // 5
    pen.line(centres, fill=255, width=width)
    for centre in centres:
        pen.circle(centre, width / 2, fill=255)
    picture.paste(TRAIL, (left, top), mask.reduce(SMOOTH))


@lru_cache(maxsize=8)
def _face(pitch: int) -> Image.Image:
    side = pitch * SMOOTH
    mask = Image.new("L", (side, side))
    gap = side * 0.04
    ImageDraw.Draw(mask).rounded_rectangle((gap, gap, side - gap, side - gap), side / 7, fill=255)
    return mask.reduce(SMOOTH)


@lru_cache(maxsize=256)
def _lettering(letters: str, value: int, pitch: int) -> Image.Image:
    mask = Image.new("L", (pitch, pitch))
    pen = ImageDraw.Draw(mask)
    label = capitals(letters[0]) + letters[1:]
    size = pitch * 0.54
    size *= min(1, pitch * 0.7 / max(_font(size).getlength(label), 1))
    pen.text((pitch * 0.47, pitch * 0.46), label, fill=255, font=_font(size), anchor="mm")
    small = _font(max(pitch * 0.2, 8))
    pen.text((pitch * 0.89, pitch * 0.89), str(value), fill=255, font=small, anchor="rs")
    return mask


@lru_cache(maxsize=16)
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONT), size)
