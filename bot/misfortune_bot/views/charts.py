"""Bar charts, drawn to be read at a phone's width. They are drawn in workers."""

import io
import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from misfortune.hangman.review import Step
from misfortune.words.letters import capitals
from misfortune_data.font import FONT

WIDTH, HEIGHT, MARGIN = 720, 440, 20
TOP, BOTTOM = 110, HEIGHT - 90
PAPER, INK, GREY = "#232428", "#f2f3f5", "#80848e"
GREEN, RED, PURPLE = "#3ba55d", "#d9534f", "#8e6bd8"


class Bar(NamedTuple):
    label: str
    height: float
    figure: str
    colour: str


def words_left_chart(steps: Sequence[Step]) -> bytes:
    def bar(label: str, words: int, colour: str) -> Bar:
        figure = f"{words / 1000:.0f}k" if words >= 9500 else str(words)
        return Bar(label, math.log(words + 1), figure, colour)

    bars = [bar("·", step.words_before, GREY) for step in steps[:1]]
    for step in steps:
        label = capitals(step.move.guess) if len(step.move.guess) == 1 else "…"
        bars.append(bar(label, step.words_after, GREEN if step.move.shown else RED))
    return _bar_chart("Words left (log scale; hits in green)", bars)


def weekly_chart(points: Mapping[datetime, int]) -> bytes:
    bars = [Bar(f"{week.day}\n{week:%b}", n, f"{n:,}", PURPLE) for week, n in points.items()]
    return _bar_chart("Points by week", bars)


def _bar_chart(title: str, bars: Sequence[Bar]) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN), title, INK, ImageFont.truetype(FONT, 28))
    slot = (WIDTH - 2 * MARGIN) / max(len(bars), 6)
    scale = (BOTTOM - TOP) / max([1, *(bar.height for bar in bars)])
    for number, bar in enumerate(bars):
        middle, top = MARGIN + (number + 0.5) * slot, BOTTOM - bar.height * scale
        draw.rectangle((middle - slot * 0.4, top, middle + slot * 0.4, BOTTOM + 2), bar.colour)
        draw.text((middle, top - 8), bar.figure, INK, _fitting(bar.figure, slot), "mb")
        font = _fitting(bar.label, slot)
        draw.text((middle, BOTTOM + 10), bar.label, INK, font, "ma", align="center")
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _fitting(text: str, width: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, max(6, min(28, 1.3 * width / max(2, *map(len, text.split())))))
