"""Draws the squares that the model of cells learns from, as a camera or a screen spoils them."""

import math
import random
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from misfortune_data.glyphs import CAPITALS, LETTER_SIZE, LETTERS, NOTHING, SEVERAL, SIDE

Ink = NDArray[Any]

CAPITAL = 36  # the height of a capital on the sheet, before the square is cut from it
SHEET = 128
MIDDLE = SHEET // 2
UNUSUAL = ("ital", "obli", "slant", "thin", "hair", "outline", "symbol", "d050000l", "math")
STRANGERS = "23456789234578?#%&@*+=★●■▲♥ЖДЛЯШБГИФЮΩΣΔΛΞΨŁĄĘŚŻČŠŘÅØłąęśżčšřåø"
LOPSIDED = "ABEFGJKPRTYaefghkrty"  # no turn makes one of these into another letter


def families(folder: Path) -> list[list[Path]]:
    """Groups the upright fonts, so that a family with many weights counts no more than another."""
    found = defaultdict(list)
    for path in sorted(folder.rglob("*.[ot]tf")):
        name = " ".join(map(str, ImageFont.truetype(path).getname())).lower()
        if not any(word in name for word in UNUSUAL):
            found[name[:12]].append(path)
    return list(found.values())


@cache
def sized(path: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("H")
    return ImageFont.truetype(path, 100 * CAPITAL / (bottom - top))


@cache
def glyph(path: Path, text: str) -> Ink:
    """Returns the text's ink, cut close."""
    sheet = Image.new("L", (2 * SHEET, SHEET))
    ImageDraw.Draw(sheet).text((SHEET, MIDDLE), text, 255, sized(path), anchor="mm")
    return np.asarray(sheet.crop(sheet.getbbox() or (0, 0, 1, 1)))


def has(path: Path, text: str) -> bool:
    ink = glyph(path, text)
    return ink.size > 1 and not np.array_equal(ink, glyph(path, "\U0010fffd"))


def stamp(sheet: Ink, ink: Ink, x: float, y: float) -> None:
    """Adds the ink with its middle at x and y, as far as it fits."""
    left, top = round(x - ink.shape[1] / 2), round(y - ink.shape[0] / 2)
    ink = ink[max(-top, 0) : max(SHEET - top, 0), max(-left, 0) : max(SHEET - left, 0)]
    place = sheet[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
    np.maximum(place, ink, out=place)


def no_letter(font: Path, rng: random.Random) -> Ink:
    """Draws what else lies in rows: figures, other alphabets, turned dice, tiles and scribbles."""
    kind = rng.random()
    if kind < 0.35:
        return glyph(font, rng.choice(STRANGERS))
    if kind < 0.45:
        return glyph(font, str(rng.randrange(12, 100)))
    if kind < 0.7:
        return np.rot90(glyph(font, rng.choice(LOPSIDED)), rng.randint(1, 3))
    ink = np.zeros((CAPITAL, CAPITAL), np.uint8)
    if kind < 0.78:
        cv2.rectangle(ink, (0, 0), (CAPITAL - 1, CAPITAL - 1), 255, rng.choice([-1, -1, 2, 4]))
    elif kind < 0.84:
        cv2.circle(ink, (CAPITAL // 2, CAPITAL // 2), rng.randint(3, CAPITAL // 2), 255, -1)
    elif kind < 0.93:
        corners = np.array([rng.choices(range(CAPITAL), k=2) for _ in range(rng.randint(6, 12))])
        cv2.polylines(ink, [corners], False, 255, rng.randint(1, 9))
    return ink


def subject(font: Path, capitals: bool, rng: random.Random) -> tuple[str, Ink]:
    alphabet = CAPITALS if capitals else LETTERS
    kind = rng.random()
    if kind < 0.13:
        return NOTHING, no_letter(font, rng)
    if kind < 0.19:
        first = rng.choice([alphabet[16], rng.choice(alphabet[:26])])  # Qu is the usual pair.
        rest = rng.choice([alphabet[:26], ascii_lowercase])
        more = rest[20] if first in "Qq" else "".join(rng.choices(rest, k=rng.choice([1, 1, 2])))
        ink, scale = glyph(font, first + more), rng.uniform(0.7, 1)
        return SEVERAL, cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    letter = rng.choice(alphabet[26:] if kind < 0.34 else alphabet[:26])
    if not has(font, letter):
        letter = rng.choice(alphabet[:26])
    return letter, glyph(font, letter)


def surround(sheet: Ink, font: Path, capitals: bool, width: int, rng: random.Random) -> None:
    """Adds neighbours, rules, the edge of a tile, a score, a badge or the stroke of a pen."""
    shade = rng.randint(40, 255)
    across = round(max(width / 2 + rng.uniform(3, 8), CAPITAL * rng.uniform(0.6, 1.3)))
    down = round(CAPITAL * rng.uniform(0.68, 1.3))
    corners = (MIDDLE - across, MIDDLE - down), (MIDDLE + across, MIDDLE + down)
    kind = rng.random()
    if kind < 0.5:
        gap = rng.triangular(1, 36, 3)
        for x, y in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]:
            if rng.random() < 0.85:
                ink = glyph(font, rng.choice(ascii_uppercase if capitals else ascii_lowercase))
                step = (width + ink.shape[1]) / 2 + gap + rng.uniform(0, 4)
                stamp(sheet, ink, MIDDLE + x * step, MIDDLE + y * 2 * down)
    elif kind < 0.68:
        cv2.rectangle(sheet, *corners, shade, rng.randint(1, 4))
    elif kind < 0.9:
        sheet[:] = shade
        if kind < 0.85:
            cv2.rectangle(sheet, *corners, 0, -1)
        else:
            cv2.circle(sheet, (MIDDLE, MIDDLE), max(across, down) + 4, 0, -1)
        x, y = (MIDDLE + rng.choice([-1, 1]) * (reach - 6) for reach in (across + 2, down))
        if rng.random() < 0.6:
            stamp(sheet, glyph(font, str(rng.randint(1, 10)))[::3, ::3], x, y)
        if rng.random() < 0.3:
            cv2.circle(sheet, rng.choice(corners), rng.randint(8, 16), rng.randint(60, 255), -1)
    if rng.random() < 0.08:
        ends = np.column_stack([(-SHEET, SHEET), [rng.randint(-30, 30)] * 2])
        turn = cv2.getRotationMatrix2D((0, 0), 45 * rng.randrange(4), 1)[:, :2]
        cv2.polylines(sheet, [(ends @ turn + MIDDLE).astype(int)], False, shade, rng.randint(1, 4))


def cut(sheet: Ink, letter_size: float, rng: random.Random) -> Ink:
    """Cuts the square a little askew, as the reader will."""
    scale = LETTER_SIZE / letter_size * rng.uniform(0.8, 1.15)
    shape = [[rng.uniform(0.82, 1.18), rng.gauss(0, 0.07)], [rng.gauss(0, 0.04), 1]]
    matrix = 2 * scale * np.array(shape)
    shift = SIDE - matrix @ [MIDDLE, MIDDLE] + [rng.gauss(0, 2), rng.gauss(0, 3)]
    return cv2.warpAffine(sheet, np.column_stack([matrix, shift]), (2 * SIDE, 2 * SIDE))


def spoil(ink: Ink, rng: random.Random, noise: np.random.Generator) -> Ink:
    kind = rng.random()
    if kind < 0.04:
        # Games give their letters shadows, of the other shade.
        shadow = np.roll(cv2.dilate(ink, np.ones((4, 4))), rng.choices(range(4), k=2), (0, 1))
        ink = np.maximum(ink, (255 - shadow) // rng.randint(2, 4))
    elif kind < 0.35:
        # Ink spreads or fades.
        level = rng.uniform(60, 165)
        ink = cv2.convertScaleAbs((cv2.blur(ink, (3, 3)) - (level - 55)).clip(0), alpha=2.3)
    pixels = rng.choice([SIDE, SIDE, rng.randint(18, SIDE)])
    light: Ink = cv2.resize(ink, (pixels, pixels), interpolation=cv2.INTER_AREA).astype(np.float32)
    if rng.random() < 0.5:
        light = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.3, 1.3) * pixels / SIDE)
    light *= 150 / max(light.max(), 30)
    light += 50 + noise.standard_normal(light.shape, np.float32) * rng.expovariate(1 / 4)
    light += cv2.resize(noise.normal(0, rng.expovariate(1 / 8), (3, 3)), (pixels, pixels))
    square: Any = light.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        _, packed = cv2.imencode(".jpg", square, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(25, 80)])
        square = cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE)
    square = cv2.resize(square, (SIDE, SIDE))
    return np.asarray(255 - square if rng.random() < 0.65 else square)


def example(font: Path, rng: random.Random, noise: np.random.Generator) -> tuple[str, Ink]:
    capitals = rng.random() < 0.58
    label, ink = subject(font, capitals, rng)
    sheet = np.zeros((SHEET, SHEET), np.uint8)
    surround(sheet, font, capitals, ink.shape[1], rng)
    # The reader centres on a letter's body, and may or may not take in its dot or accent.
    raised = label in "ij" or (len(label) == 1 and not label.isascii() and label not in "çÇßẞ")
    x, y = float(MIDDLE), MIDDLE - rng.uniform(0, 6) * raised
    if rng.random() < 0.03:
        # A square that misses its letter shows that the layout is wrong.
        label, angle, miss = NOTHING, rng.uniform(0, math.tau), rng.uniform(0.5, 0.9) * CAPITAL
        x, y = x + miss * math.cos(angle), y + miss * math.sin(angle)
        sheet[:] = 0
    stamp(sheet, ink, x, y)
    if rng.random() < 0.04:
        # Glare or a blot hides a part, and the model learns how little the rest can tell it.
        spot = [MIDDLE + rng.randint(-18, 18) for _ in "xy"]
        cv2.circle(sheet, spot, rng.randint(4, 13), rng.choice([0, 255]), -1)
    letter_size = CAPITAL if capitals else rng.uniform(len(glyph(font, "o")), CAPITAL)
    return label, spoil(cut(sheet, letter_size, rng), rng, noise)
