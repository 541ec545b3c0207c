"""What a worker runs to chart a player's points."""

from collections.abc import Mapping
from datetime import date

from misfortune.budget import Budget
from misfortune_bot.locales import _, dated, number
from misfortune_bot.media.charts import PURPLE, Bar, bar_chart


def chart(points: Mapping[date, int], _budget: Budget) -> bytes:
    bars = [
        Bar(f"{week.day}\n{dated(week, 'MMM')}", total, number(total), PURPLE)
        for week, total in points.items()
    ]
    return bar_chart(_("Points by week"), bars)
