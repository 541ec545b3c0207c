"""Draws pictures of puzzles whose answers are known. A seed decides everything but the font."""

import colorsys
import io
import random
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from string import ascii_lowercase

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from misfortune.grids.grid import HOLE
from misfortune_data.words import grid_words

SIZE = 1400, 1800
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
SHAPES = {
    "donut": ".xxx. xxxxx xx.xx xxxxx .xxx.",
    "cross": "xx.xx xxxxx .xxx. xxxxx xx.xx",
    "diamond": "..xx.. .xxxx. xxxxxx xxxxxx .xxxx. ..xx..",
    "heart": ".xx.xx. xxxxxxx xxxxxxx .xxxxx. ..xxx.. ...x...",
    "steps": "xxx.. xxxx. xxxxx .xxxx ..xxx",
    "notched": ".xxx xxxx xxxx xxx.",
}
BADGES = [
    {"DL": "dl", "TL": "tl", "DW": "dw", "TW": "tw"},
    {"DL": "dl", "TL": "tl", "2X": "dw"},
    {"2L": "dl", "3L": "tl", "2W": "dw", "3W": "tw"},
    {"2L": "dl", "3L": "tl", "2M": "dw", "3M": "tw"},
]


@dataclass
class Puzzle:
    image: Image.Image
    rows: list[list[str]] | None = None
    words: list[str] = field(default_factory=list)
    centres: dict = field(default_factory=dict)  # in pixels, until a camera moves them
    paths: dict = field(default_factory=dict)
    badges: dict = field(default_factory=dict)

    def file(self, kind="PNG", **options):
        file = io.BytesIO()
        self.image.save(file, kind, **options)
        return file.getvalue()


@cache
def vocabulary():
    return [word for word in sorted(grid_words("en"))[::7] if 3 < len(word) < 9 and word.isascii()]


def prose(rng, count):
    return " ".join(rng.choices([*rng.sample(vocabulary(), 6), "the", "of", "a", "in"], k=count))


def pale(rng):
    return tuple(rng.randint(215, 255) for _ in range(3))


def dark(rng):
    return tuple(rng.randint(0, 85) for _ in range(3))


def vivid(rng):
    channels = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.6, 0.9))
    return tuple(round(255 * channel) for channel in channels)


def word_search(rng, height, width, filler=ascii_lowercase):
    cells, words = {}, {}
    for word in rng.sample(vocabulary(), 150):
        row, column, (down, across) = rng.randrange(height), rng.randrange(width), rng.choice(STEPS)
        laid = {(row + down * n, column + across * n): letter for n, letter in enumerate(word)}
        if len(words) < min(height, 12) and all(
            0 <= r < height and 0 <= c < width and cells.get((r, c), letter) == letter
            for (r, c), letter in laid.items()
        ):
            cells |= laid
            words[word] = list(laid)
    rows = [[cells.get((r, c)) or rng.choice(filler) for c in range(width)] for r in range(height)]
    return rows, words


def doodle(draw, rng, x, y, ink):
    for _ in range(8):
        left, top = x + rng.randint(-70, 20), y + rng.randint(-70, 20)
        box = left, top, left + rng.randint(10, 90), top + rng.randint(10, 90)
        draw.arc(box, rng.randint(0, 90), rng.randint(180, 450), ink, rng.randint(2, 5))


def worksheet(rng, font, absent=0):
    """Draws a word search with a title, drawings, and its list beside or below it.

    That many words of the list are `absent` from the grid, and then it has a heading and a footer.
    """
    height = rng.randint(7, 18)
    width = max(7, height + rng.randint(-3, 3))
    accents = "áéíóúñüç" * (rng.random() < 0.15)
    rows, words = word_search(rng, height, width, ascii_lowercase * 2 + accents)
    paper, ink = (pale(rng), dark(rng)) if rng.random() < 0.85 else (dark(rng), pale(rng))
    image = Image.new("RGB", SIZE, paper)
    draw = ImageDraw.Draw(image)
    beside, ruled = rng.random() < 0.5, rng.random() < 0.3
    across = (920 if beside else 1100) / max(height, width)
    down, left, top = across * rng.uniform(0.92, 1.12), 90, 270
    right, bottom = left + width * across, top + height * down
    case = str.upper if rng.random() < 0.75 else str.lower
    face = ImageFont.truetype(font, across * rng.uniform(0.48, 0.8))
    centres = {}
    for row, column in product(range(height), range(width)):
        x, y = left + column * across, top + row * down
        if ruled:
            draw.rectangle((x, y, x + across, y + down), outline=ink)
        centres[row, column] = x + across / 2, y + down / 2
        draw.text(centres[row, column], case(rows[row][column]), ink, face, anchor="mm")
    if rng.random() < 0.5:
        draw.rectangle((left - 9, top - 9, right + 9, bottom + 9), outline=ink, width=4)
    draw.text((left + 200, 70), prose(rng, 2).title(), ink, ImageFont.truetype(font, 76))
    draw.text((left, 195), "Find all the words. Name: ______", ink, ImageFont.truetype(font, 32))
    doodle(draw, rng, 150, 110, ink)
    doodle(draw, rng, 1280, 1650, ink)
    face = ImageFont.truetype(font, min(face.size, rng.uniform(28, 42)))
    case, spacing = rng.choice([str.upper, str.lower, str.title]), rng.choice([down, 56])
    listed = list(words)
    for index in rng.sample(range(len(listed)), absent):
        listed[index] = rng.choice(vocabulary())
    for index, word in enumerate(listed):
        below = left + index % 3 * 370, bottom + 70 + index // 3 * 56
        place = (right + 45, top + down / 2 + index * spacing) if beside else below
        draw.text(place, case(word), ink, face, anchor="lm")
    if absent:
        heading = rng.choice(["Word Bank", "Find these:", "WORDS:", "Can you find them all?"])
        footer = rng.choice(["www.puzzles.example", "Page 3", "Made for the classroom", "Answers"])
        if beside:
            draw.text((right + 45, top + down / 2 - spacing), heading, ink, face, anchor="lm")
        draw.text((left, 1770), footer, ink, face, anchor="lm")
    return Puzzle(image, rows, listed, centres, words)


def stuck(rng, font):
    return worksheet(rng, font, absent=2)


def app(rng, font):
    """Draws a phone's screen of tiles, with scores, badges and perhaps a tile of two letters."""
    side = rng.choice([4, 4, 4, 5, 6])
    rows = [rng.choices(ascii_lowercase + "aeiostnr" * 2, k=side) for _ in range(side)]
    if rng.random() < 0.4:
        rng.choice(rows)[rng.randrange(side)] = rng.choice(["qu", "qu", "th", "er", "in", "an"])
    back = tuple(rng.randint(0, 220) for _ in range(3))
    tile, ink = (pale(rng), dark(rng)) if rng.random() < 0.7 else (dark(rng), pale(rng))
    image = Image.new("RGB", (900, 1900), back)
    draw = ImageDraw.Draw(image)
    step, top = rng.uniform(640, 860) / side, rng.randint(450, 850)
    size, half = step * rng.uniform(0.4, 0.6), step * rng.uniform(0.42, 0.48)
    radius, scored = half * rng.choice([0.1, 0.3, 1]), rng.random() < 0.6
    case, small = rng.choice([str.upper, str.title]), ImageFont.truetype(font, step / 7)
    centres, badges = {}, {}
    for row, column in product(range(side), repeat=2):
        x, y = centres[row, column] = 450 + (column - (side - 1) / 2) * step, top + row * step
        draw.rounded_rectangle((x - half, y - half, x + half, y + half), radius, tile)
        text = case(rows[row][column])
        face = ImageFont.truetype(font, size * (0.8 if len(text) > 1 else 1))
        draw.text((x, y), text, ink, face, anchor="mm")
        if scored:
            draw.text((x + half * 0.7, y - half * 0.7), str(rng.randint(1, 9)), ink, small, "mm")
        if scored and rng.random() < 0.2:
            corner = x - half * 0.85, y - half * 0.85
            draw.circle(corner, step / 7, rng.choice(["red", "green", "orange"]), "white", 3)
            badges[row, column] = rng.choice(["dl", "tl", "dw", "tw"])
            draw.text(corner, badges[row, column].upper(), "white", small, "mm")
    for y, text in (60, "9:41   LTE"), (170, f"SCORE: {rng.randrange(9999)}"), (1780, "New game"):
        draw.text((450, y), text, "white", ImageFont.truetype(font, rng.randint(36, 80)), "mm")
    return Puzzle(image, rows, [], centres, badges=badges)


def swipe(rng, cells):
    """Returns a path through neighbouring cells, as a finger draws one."""
    path = [rng.choice(list(cells))]
    for _ in range(rng.randint(2, 8)):
        around = [(path[-1][0] + down, path[-1][1] + across) for down, across in STEPS]
        if onward := [cell for cell in around if cell in cells and cell not in path]:
            path.append(rng.choice(onward))
    return path


def draw_badges(draw, rng, font, centres, step, half):
    """Pins badges of one game and one style to some tiles, and returns them."""
    names, style = rng.choice(BADGES), rng.choice(["disc", "ring", "label"])
    face, framed = ImageFont.truetype(font, step * rng.uniform(0.14, 0.19)), rng.random() < 0.6
    colours, reach = {name: vivid(rng) for name in names}, half * rng.uniform(0.7, 0.95)
    sides, badges = rng.choice([[-1], [-1], [1]]), {}
    for cell in rng.sample(list(centres), rng.randint(1, len(centres) // 2 - 1)):
        (x, y), name = centres[cell], rng.choice(list(names))
        if framed:
            box = x - half, y - half, x + half, y + half
            draw.rounded_rectangle(box, half / 4, None, colours[name], round(step / 30))
        x, y, radius = x + rng.choice(sides) * reach, y - reach, face.size * 0.95
        if style == "label":
            box = x - radius, y - radius * 0.7, x + radius, y + radius * 0.7
            draw.rounded_rectangle(box, radius / 3, colours[name])
        else:
            fill, rim = ("black", colours[name]) if style == "ring" else (colours[name], None)
            draw.circle((x, y), radius, fill, rim, round(step / 60))
        draw.text((x, y), name, "white", face, "mm")
        badges[cell] = names[name]
    return badges


def game(rng, font, *, shape=None, badged=False, lit=False, crossed=False):
    """Draws a game's board beside the words found so far, on a phone, on a desktop or cut close.

    The tiles of one word may be `lit` in other colours, or `crossed` by a line.
    """
    side = rng.choice([4, 4, 5, 5, 6])
    plan = SHAPES[shape].split() if shape else ["x" * side] * side
    letters = ascii_lowercase + "aeiostnr" * 2
    rows = [[rng.choice(letters) if mark == "x" else HOLE for mark in row] for row in plan]
    size, (left, top), span = rng.choice(
        [
            ((900, 1900), (50, 500), 800),
            ((1900, 1100), (250, 200), 700),
            ((760, 760), (20, 20), 720),
        ]
    )
    step = span / len(rows[0])
    centres = {
        (row, column): (left + (column + 0.5) * step, top + (row + 0.5) * step)
        for row, column in product(range(len(rows)), range(len(rows[0])))
        if rows[row][column] != HOLE
    }
    tile, ink = (pale(rng), dark(rng)) if rng.random() < 0.7 else (dark(rng), pale(rng))
    glow = rng.choice([(vivid(rng), "white"), (ink, tile), (vivid(rng), ink)])
    image = Image.new("RGB", size, rng.choice([dark, vivid, pale])(rng))
    draw, path = ImageDraw.Draw(image), swipe(rng, centres)
    line = [centres[cell] for cell in path], rng.choice([vivid, vivid, pale])(rng)
    thickness, half = round(step * rng.uniform(0.03, 0.12)), step * rng.uniform(0.4, 0.47)
    face, small = (ImageFont.truetype(font, step * n) for n in (rng.uniform(0.33, 0.6), 0.15))
    radius, rim = half * rng.choice([0.1, 0.25, 0.45]), rng.choice([None, None, "grey"])
    score, gems = rng.choice([None, -0.7, 0.7]), rng.choice([0, 0, 0.4])
    if lit:
        draw.line(*line, thickness)
    for cell, (x, y) in centres.items():
        fill, colour = glow if lit and cell in path else (tile, ink)
        draw.rounded_rectangle((x - half, y - half, x + half, y + half), radius, fill, rim, 3)
        draw.text((x, y), rows[cell[0]][cell[1]].upper(), colour, face, "mm")
        if score:
            draw.text(
                (x + half * 0.7, y + half * score), str(rng.randint(1, 10)), colour, small, "mm"
            )
        if rng.random() < gems:
            draw.regular_polygon(
                (x - half * 0.7, y + half * 0.6, step / 12), 6, 30, "violet", "black"
            )
    badges = draw_badges(draw, rng, font, centres, step, half) if badged else {}
    if crossed:
        over = image.copy()
        ImageDraw.Draw(over).line(*line, thickness, "curve")
        image = Image.blend(image, over, rng.uniform(0.4, 0.9))
    found = "\n".join("".join(row[:3]).replace(HOLE, "") for row in rows).upper()
    for place, text in (
        ((left + 100, top - 130), "SCORE: 1200"),
        ((1100, 200), found),
        ((90, 1450), found),
    ):
        ImageDraw.Draw(image).text(place, text, "grey", ImageFont.truetype(font, 48))
    return Puzzle(image, rows, [], centres, badges=badges)


def holed(rng, font):
    return game(rng, font, shape=rng.choice(["donut", "cross", *SHAPES]))


def mixed(rng, font):
    """Draws a board with any of holes, badges, lit tiles and a line, all at once."""
    features = {name: rng.random() < 0.5 for name in ("badged", "lit", "crossed")}
    return game(rng, font, shape=rng.choice([None, rng.choice(list(SHAPES))]), **features)


def typed(rng, font):
    """Draws a grid as an editor shows it, where the columns line up only if the font lets them."""
    rows, _ = word_search(rng, rng.randint(6, 14), rng.randint(6, 14))
    face, case = ImageFont.truetype(font, rng.randint(18, 44)), rng.choice([str.upper, str.lower])
    text = case("\n".join(map(" ".join, rows)))
    image = Image.new("RGB", SIZE, pale(rng))
    draw = ImageDraw.Draw(image)
    draw.text((25, 25), text, dark(rng), face, spacing=face.size / 3)
    _, _, right, bottom = draw.textbbox((25, 25), text, face, spacing=face.size / 3)
    return Puzzle(image.crop((0, 0, right + 25, bottom + 25)), rows)


def gridless(rng, font):
    """Draws what is most like a grid without being one: prose, a list, a sudoku or bare tiles."""
    image = Image.new("RGB", (1000, 1000), pale(rng))
    draw, ink = ImageDraw.Draw(image), dark(rng)
    face, case = ImageFont.truetype(font, rng.randint(22, 44)), rng.choice([str.upper, str.lower])
    kind = rng.choice(["prose", "list", "sudoku", "tiles"])
    for row in range(9):
        y = 60 + row * (face.size * 1.3 if kind in ("prose", "list") else 100)
        if kind == "prose":
            draw.text((40, y), case(prose(rng, 7)), ink, face)
        for x in range(50, 950, 100):
            if kind == "list" and x % 300 == 50:
                draw.text((x, y), case(rng.choice(vocabulary())), ink, face)
            elif kind == "sudoku":
                draw.text((x + 35, y + 20), str(rng.randint(1, 9)), ink, face)
            if kind in ("sudoku", "tiles"):
                draw.rounded_rectangle((x, y, x + 90, y + 90), face.size - 20, None, ink, 3)
    return Puzzle(image)


def screenshot(puzzle, rng):
    """Returns the puzzle's file, at some smaller size."""
    scale = rng.uniform(0.5, 1) if puzzle.centres else 1
    size = [round(side * scale) for side in puzzle.image.size]
    smaller = Puzzle(puzzle.image.resize(size, Image.Resampling.LANCZOS))
    return smaller.file(rng.choice(["PNG", "JPEG", "WEBP"]), compress_level=1, method=0)


def photograph(puzzle, rng):
    """Returns the file of a photo of the puzzle: slanted, curled, folded, shaded and blurred."""
    noise = np.random.default_rng(rng.randrange(2**32))
    size = np.array(puzzle.image.size)
    width, height = (size * rng.uniform(0.9, 1.4)).astype(int)
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-14, 14), 0.78)[:, :2]
    seen = ((square + noise.uniform(-0.06, 0.06, (4, 2))) * (width, height)) @ turn
    corners = np.float32(seen + np.array([width, height]) / 2), np.float32((square + 0.5) * size)
    view = np.float32(np.mgrid[:height, :width][::-1].transpose(1, 2, 0))
    source = cv2.perspectiveTransform(view, cv2.getPerspectiveTransform(*corners))
    x, y = source[..., 0] / size[0], source[..., 1] / size[1]
    fold = rng.uniform(0.3, 0.7)
    source[..., 1] += np.sin(3 * x + rng.random()) * size[1] * rng.uniform(-0.015, 0.015)
    source[..., 0] += abs(y - fold) * size[0] * rng.uniform(-0.05, 0.05)
    pixels = cv2.remap(np.asarray(puzzle.image), source, None, cv2.INTER_LINEAR, None, 0, dark(rng))
    light = cv2.resize(noise.uniform(0.5, 1, (3, 3)), (width, height))
    light *= cv2.blur(np.where(y > fold, rng.uniform(0.7, 1), 1), (15, 15))
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 1.4)) * light[..., None]
    pixels += noise.normal(0, rng.uniform(1, 5), (height, width, 1))
    photo = Puzzle(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))
    return photo.file("JPEG", quality=rng.randint(55, 90))


KINDS = {
    "worksheet": (worksheet, screenshot),
    "photo of a worksheet": (worksheet, photograph),
    "app": (app, screenshot),
    "photo of an app": (app, photograph),
    "typed": (typed, screenshot),
    "absent words": (stuck, screenshot),
    "badges": (partial(game, badged=True), screenshot),
    "holes": (holed, screenshot),
    "lit tiles": (partial(game, lit=True), screenshot),
    "path": (partial(game, crossed=True), screenshot),
    "mixed board": (mixed, screenshot),
    "photo of a mixed board": (mixed, photograph),
    "no grid": (gridless, screenshot),
    "photo of no grid": (gridless, photograph),
}


def drawn(kind, seed, fonts):
    """Returns a puzzle of that kind, and its file."""
    rng = random.Random(f"{kind} {seed}")
    draw, capture = KINDS[kind]
    puzzle = draw(rng, rng.choice(fonts))
    return puzzle, capture(puzzle, rng)
