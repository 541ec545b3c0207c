"""Draws the demo's word search, as if it were photographed: `python data/draw_example.py`."""

from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from misfortune_data.font import FONT

ROWS = """\
CLOVERTPM
HUBDJNEKA
AWXGTIASG
RSHYOBNCP
MTOEUKRXI
BDICEAOPE
LFAUVLTIM
ONEMODACW
ENUTROFEH"""
WORDS = "charm", "clover", "dice", "fortune", "jinx", "magpie", "omen", "wheel"
PAPER, INK, DESK = "#fbf7ec", "#2a2a33", "#6b4f3a"
TARGET = Path(__file__).parent / "misfortune_data" / "examples" / "photo.jpg"


def worksheet() -> Image.Image:
    page = Image.new("RGB", (900, 1160), PAPER)
    pen = ImageDraw.Draw(page)
    pen.text((450, 90), "Good luck, bad luck", INK, ImageFont.truetype(FONT, 56), "mm")
    pen.rounded_rectangle((80, 170, 820, 910), 24, outline=INK, width=4)
    for row, letters in enumerate(ROWS.splitlines()):
        for column, letter in enumerate(letters):
            middle = 138 + 78 * column, 228 + 78 * row
            pen.text(middle, letter, INK, ImageFont.truetype(FONT, 44), "mm")
    for index, word in enumerate(WORDS):
        corner = 90 + index % 4 * 195, 970 + index // 4 * 70
        pen.text(corner, word, INK, ImageFont.truetype(FONT, 34))
    return page


def photographed(page: Image.Image) -> Image.Image:
    slant = 1.16, 0.11, -150, -0.075, 1.15, -10, 0.00002, 0.00006
    size = 1000, 1200
    photo = page.transform(
        size, Image.Transform.PERSPECTIVE, slant, Image.Resampling.BICUBIC, fillcolor=DESK
    )
    light = Image.linear_gradient("L").resize(size).point(lambda level: 255 - level // 5)
    return ImageChops.multiply(photo, light.convert("RGB")).filter(ImageFilter.GaussianBlur(0.8))


if __name__ == "__main__":
    photographed(worksheet()).save(TARGET, quality=75)
