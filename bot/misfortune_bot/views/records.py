"""A player's record, and the leaderboard."""

from collections.abc import Sequence

from discord import ButtonStyle

from misfortune.prose import counted
from misfortune_bot.periods import Period
from misfortune_bot.storage.records import Standing, Stats
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, button, picture, press, rows
from misfortune_bot.views.text import lines, name

PAGE_SIZE = 10
PERIODS: dict[Period, str] = {"week": "This week", "month": "This month", "all": "All time"}


def no_stats(player: int) -> Card:
    return Card(f"{name(player)} has not finished a game here yet.")


def stats_card(player: int, stats: Stats, chart: bytes) -> Card:
    over = stats.over_par
    text = lines(
        f"{name(player)} has **{counted(stats.points, 'point')}**",
        f"{counted(stats.games, 'game')}, {counted(stats.wins, 'win')} "
        f"({stats.wins / stats.games:.0%})",
        f"Streak: {counted(stats.streak, 'win')}",
        "" if over is None else f"Average: {abs(over):.1f} {'under' if over < 0 else 'over'} par",
    )
    alt_text = f"Points by week, oldest first: {', '.join(map(str, stats.weekly_points))}"
    return Card(
        text, picture("stats.png", alt_text), colour=cards.PLAYING, files={"stats.png": chart}
    )


def leaderboard(period: Period, page: int, standings: Sequence[Standing]) -> Card:
    places = [
        f"**{place}.** {name(player)} · **{points:,}** · {counted(wins, 'win')}"
        for place, (player, points, wins) in enumerate(standings[:PAGE_SIZE], page * PAGE_SIZE + 1)
    ]
    tabs = [
        button(
            label,
            press("top", each, 0, "tab"),
            ButtonStyle.primary if each == period else ButtonStyle.secondary,
        )
        for each, label in PERIODS.items()
    ]
    more = len(standings) > PAGE_SIZE
    turns = [
        button("Previous", press("top", period, page - 1, "back"), disabled=not page),
        button("Next", press("top", period, page + 1, "next"), disabled=not more),
    ]
    return Card(
        lines(f"**Top players, {PERIODS[period].lower()}**", *places or ["No games yet."]),
        *rows(tabs),
        *rows(turns if page or more else []),
        colour=cards.PLAYING,
    )
