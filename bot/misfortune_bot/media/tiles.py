"""A grid as a picture of tiles."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from PIL import Image, ImageDraw

from misfortune.grids.grid import BADGES, Cell, Grid, Path
from misfortune.grids.search import Find
from misfortune.grids.solution import Reading, Solution
from misfortune.reading.inputs import Input
from misfortune.vocab.language import ENGLISH, Language
from misfortune.vocab.letters import capitals
from misfortune_bot.locales import _
from misfortune_bot.locales.notes import where
from misfortune_bot.media import MAX_ALT_TEXT
from misfortune_bot.media.drawing import SIDE, draw_bands, encoded, fitted_font, font, mark_picture
from misfortune_bot.media.pictures.opening import open_picture

SMALLEST, LARGEST = 28, 128  # pixels to a tile
PAGE = 12  # words
SMALL_SIDE, CAPTION = 300, 44  # of each board on a page
SMOOTH = 4  # Pillow draws jagged shapes, so they are drawn this much larger and reduced

TABLE, PAPER, INK = "#23302b", "#fffcf4", "#26201a"
PLAIN, MARKED, FIRST, LINK = "#efe4cb", "#ffc233", "#ff8a3d", "#d1350f"
DIM, TRAIL, SWAPPED, DOUBTED = "#8d968f", "#ff9d5c", "#7fd6ff", "#b87f7f"
BADGE = "#1f6fd0", "#a3248f"  # for a letter, and for a word
ARROW = 0.16, -0.13 - 0.12j, -0.06, -0.13 + 0.12j  # its corners, pointing right, in tiles


def draw(grid: Grid, path: Path = (), language: Language = ENGLISH) -> bytes:
    """Returns a PNG of the grid, with the path marked."""
    return encoded(_board(grid, path, language.values))


def draw_answer(
    reading: Reading, solution: Solution, finds: Sequence[Find], original: Input | None
) -> Image.Image:
    """Gives words that bend a board each. Others are marked on the grid's picture, or on tiles."""
    if solution.options.mode == "boggle":
        return _page(solution, finds, reading.doubts)
    paths = [find.path for find in solution.placed or finds[:1]]
    if original and reading.places:
        marked = mark_picture(open_picture(original.data), reading.places, paths, reading.doubts)
        marked.format = "JPEG"  # A photo would be too large as a PNG.
        return marked
    if solution.placed:
        return _board(solution.grid, (), {}, paths)
    values = solution.options.rules.values(solution.options.language)
    return _board(solution.grid, next(iter(paths), ()), values)


def _board(
    grid: Grid,
    path: Path,
    values: Mapping[str, int],
    words: Sequence[Path] = (),
    pitch: int = 0,
    colours: Mapping[Cell, str] = {},
) -> Image.Image:
    """The path's tiles are gold and joined by arrows, and its first is orange.

    Each of the words gets a band. The tiles show their values, if there are any.
    """
    pitch = pitch or min(max(SIDE // max(grid.height, grid.width), SMALLEST), LARGEST)
    margin = pitch // 4
    size = grid.width * pitch + 2 * margin, grid.height * pitch + 2 * margin
    picture = Image.new("RGB", size, PLAIN if words else TABLE)

    def corner(cell: Cell) -> tuple[int, int]:
        return margin + cell[1] * pitch, margin + cell[0] * pitch

    def middle(cell: Cell) -> tuple[float, float]:
        return margin + (cell[1] + 0.5) * pitch, margin + (cell[0] + 0.5) * pitch

    cells = grid.cells()
    faces = dict.fromkeys(path, MARKED) | dict.fromkeys(path[:1], FIRST) | dict(colours)
    for cell in cells:
        picture.paste(faces.get(cell, PAPER if words else PLAIN), corner(cell), _face(pitch))
    pen = ImageDraw.Draw(picture)
    if path:  # The ring shows the start, whatever colour its tile has.
        pen.line(list(map(middle, path)), TRAIL, pitch // 6)
        pen.circle(middle(path[0]), pitch * 0.42, None, LINK, pitch // 12)
    for start, end in pairwise(complex(*middle(cell)) for cell in path):
        # The arrowhead lies in the gap between two tiles, where it hides no letter.
        arrow = ((start + end) / 2 + (end - start) / abs(end - start) * pitch * z for z in ARROW)
        pen.polygon([(point.real, point.imag) for point in arrow], LINK)
    draw_bands(picture, [list(map(middle, word)) for word in words], pitch)
    for cell, letters in cells.items():
        value = sum(values.get(letter, 0) for letter in letters) if values else None
        picture.paste(INK, corner(cell), _lettering(letters, value, pitch))
    for cell, name in grid.badges.items():
        x, y = corner(cell)
        pen.rectangle((x, y, x + pitch * 0.4, y + pitch / 4), BADGE[BADGES[name].word > 1])
        pen.text((x + pitch / 5, y + pitch / 8), name.upper(), PAPER, font(pitch * 0.22), "mm")
    return picture


def _page(solution: Solution, finds: Sequence[Find], doubts: Iterable[Cell]) -> Image.Image:
    """Draws a small board for each word, under its name and points."""
    grid, boards = solution.grid, []
    pitch = max(SMALL_SIDE // grid.width, SMALLEST)
    for word, path in finds or [Find("", ())]:
        swaps = solution.swaps(Find(word, path))
        colours = dict.fromkeys(grid.cells().keys() - set(path), DIM)
        colours |= dict.fromkeys(colours.keys() & doubts, DOUBTED) | dict.fromkeys(swaps, SWAPPED)
        boards.append(_board(grid.with_letters(swaps), path, {}, (), pitch, colours))
    width, height = boards[0].width, boards[0].height + CAPTION
    columns = min(len(boards), 4 if grid.height > grid.width else 3)
    picture = Image.new("RGB", (columns * width, math.ceil(len(boards) / columns) * height), TABLE)
    pen = ImageDraw.Draw(picture)
    for number, (each, find) in enumerate(zip_longest(boards, finds)):
        x, y = number % columns * width, number // columns * height
        picture.paste(each, (x, y + CAPTION))
        if find:
            caption = f"{capitals(solution.spelt(find.word))} {solution.worth(find)}"
            face = fitted_font(caption, CAPTION * 0.9, width * 0.9)
            pen.text((x + width / 2, y + CAPTION + pitch / 10), caption, PAPER, face, "ms")
    return picture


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
    face = fitted_font(label, pitch * 0.54, pitch * 0.7)
    x, y = (0.5, 0.5) if value is None else (0.47, 0.46)
    pen.text((pitch * x, pitch * y), label, fill=255, font=face, anchor="mm")
    if value is not None:
        small = font(max(pitch * 0.2, 8))
        pen.text((pitch * 0.89, pitch * 0.89), str(value), fill=255, font=small, anchor="rs")
    return mask
