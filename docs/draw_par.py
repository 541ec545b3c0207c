"""Draws the plot in par.md from the opening books: `python docs/draw_par.py`."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from misfortune.vocab.language import ENGLISH
from misfortune_bot.bundled import bundled, known_par
from misfortune_bot.media.charts import GREEN, GREY, INK, PAPER, PURPLE, RED
from misfortune_data.font import FONT

WIDTH, HEIGHT, SMOOTHING = 900, 520, 2  # drawn larger and then reduced, to smooth the lines
LEFT, RIGHT, TOP, BOTTOM = 70, WIDTH - 40, 90, HEIGHT - 80
LENGTHS, PARS = range(3, 17), range(0, 17, 2)
LINES = {"full": (RED, 10), "common": (PURPLE, 7), "easy": (GREEN, 4)}  # nested dots show ties
SIX_LIVES = 5  # the highest par that they are sure to beat
RULE = "#3a3c42"


def main() -> None:
    image = Image.new("RGB", (WIDTH * SMOOTHING, HEIGHT * SMOOTHING), PAPER)
    draw = ImageDraw.Draw(image)

    def point(length: float, par: float) -> tuple[float, float]:
        x = LEFT + (RIGHT - LEFT) * (length - LENGTHS[0]) / (LENGTHS[-1] - LENGTHS[0])
        y = BOTTOM - (BOTTOM - TOP) * par / PARS[-1]
        return x * SMOOTHING, y * SMOOTHING

    def text(at: tuple[float, float], words: object, anchor: str, colour: str = INK) -> None:
        draw.text(at, str(words), colour, ImageFont.truetype(FONT, 20 * SMOOTHING), anchor)

    def rule(par: int, colour: str) -> None:
        draw.line([point(LENGTHS[0], par), point(LENGTHS[-1], par)], colour, SMOOTHING)

    text(point(2.3, 18.3), "Par: the misses that a perfect house can force", "lm")
    text(point(9.5, -2.4), "Letters in the word", "mm")
    for length in LENGTHS:
        text(point(length, -1.1), length, "mm")
    for par in PARS:
        rule(par, RULE)
        text(point(2.7, par), par, "rm")
    rule(SIX_LIVES, INK)
    text(point(LENGTHS[-1], SIX_LIVES + 0.2), "limit of six lives", "rd", GREY)

    for row, (name, (colour, radius)) in enumerate(LINES.items()):
        points = [
            point(length, known_par(bundled(name, ENGLISH)[length]).high) for length in LENGTHS
        ]
        draw.line(points, colour, 3 * SMOOTHING)
        for centre in (*points, point(14, 15 - 2 * row)):
            draw.circle(centre, radius * SMOOTHING, colour)
        text(point(14.3, 15 - 2 * row), name, "lm")
    image.reduce(SMOOTHING).save(Path(__file__).with_name("images") / "par.png", optimize=True)


if __name__ == "__main__":
    main()
