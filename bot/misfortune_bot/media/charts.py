"""Bar charts, drawn to be read at a phone's width. They are drawn in workers."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from PIL import Image, ImageDraw

from misfortune.budget import Budget
from misfortune_bot.locales import _, dated, number
from misfortune_bot.media.drawing import encoded, fitted_font, font

WIDTH, HEIGHT, MARGIN = 720, 440, 20
TOP, BOTTOM = 110, HEIGHT - 90
PAPER, INK, GREY = "#232428", "#f2f3f5", "#80848e"
GREEN, RED, PURPLE = "#3ba55d", "#d9534f", "#8e6bd8"


class Bar(NamedTuple):
    label: str
    height: float
    figure: str
    colour: str


def bar_chart(title: str, bars: Sequence[Bar]) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN), title, INK, fitted_font(title, 28, WIDTH - 2 * MARGIN))
    slot = (WIDTH - 2 * MARGIN) / max(len(bars), 6)
    scale = (BOTTOM - TOP) / max([1, *(bar.height for bar in bars)])
    for place, bar in enumerate(bars):
        middle, top = MARGIN + (place + 0.5) * slot, BOTTOM - bar.height * scale
        draw.rectangle((middle - slot * 0.4, top, middle + slot * 0.4, BOTTOM + 2), bar.colour)
        for text, y, anchor in (bar.figure, top - 8, "mb"), (bar.label, BOTTOM + 10, "ma"):
            size = max(6, min(28, 1.3 * slot / max(2, *map(len, text.split()))))
            draw.text((middle, y), text, INK, font(size), anchor, align="center")
    return encoded(image)


def points_by_week(points: Mapping[date, int], _budget: Budget) -> bytes:
    bars = [
        Bar(f"{week.day}\n{dated(week, 'MMM')}", total, number(total), PURPLE)
        for week, total in points.items()
    ]
    return bar_chart(_("Points by week"), bars)
