"""A player's record, and the leaderboard."""

from collections.abc import Callable, Mapping, Sequence

from discord import ButtonStyle

from misfortune.vocab.language import Language
from misfortune_bot.chat.cards import PLAYING, Card, button, picture, rows
from misfortune_bot.chat.position import daily_button
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines
from misfortune_bot.cogs.records.periods import Period
from misfortune_bot.cogs.records.queries import Standing, Stats
from misfortune_bot.locales import N_, _, ngettext, percent, tenths
from misfortune_bot.locales.hangman import result
from misfortune_bot.storage.dailies import Result

PAGE_SIZE = 10
PERIODS = {
    Period.WEEK: N_("This week"),
    Period.MONTH: N_("This month"),
    Period.ALL: N_("All time"),
    Period.DAILY: N_("The daily"),
}
TITLES = {
    Period.WEEK: N_("**Top players, this week**"),
    Period.MONTH: N_("**Top players, this month**"),
    Period.ALL: N_("**Top players, all time**"),
    Period.DAILY: N_("**Top players, today's daily**"),
}
TURN = Press[Period, int, str]("top", Ack.REDRAW)  # with the page, and a name to tell ids apart


def no_stats(player: str) -> Card:
    return Card(_("{player} has not finished a game here yet.", player=player))


def record(player: str, stats: Stats, daily_streak: int, chart: bytes) -> Card:
    games = ngettext("{count} game", "{count} games", stats.games)
    text = lines(
        ngettext(
            "{player} has **{count} point**",
            "{player} has **{count} points**",
            stats.points,
            player=player,
        ),
        f"{games}, {_wins(stats.wins)} ({percent(stats.wins / stats.games)})",
        ngettext("Streak: {count} win", "Streak: {count} wins", stats.streak),
        ngettext("Daily streak: {count} day", "Daily streak: {count} days", daily_streak),
        "" if stats.over_par is None else _average(stats.over_par),
    )
    weeks = ", ".join(map(str, stats.weekly_points))
    alt_text = _("Points by week, oldest first: {points}", points=weeks)
    return Card(text, picture("stats.png", alt_text), colour=PLAYING, files={"stats.png": chart})


def place(standing: Standing, name: Callable[[int], str]) -> str:
    points = ngettext("**{count}** point", "**{count}** points", standing.points)
    return dotted(name(standing.player), points, _wins(standing.wins))


def daily_place(each: Result, streaks: Mapping[int, int], name: Callable[[int], str]) -> str:
    streak = _("streak {days}", days=streaks[each.player]) if each.won else ""
    return dotted(name(each.player), result(each.won, each.misses), streak)


def leaderboard(period: Period, page: int, places: Sequence[str], language: Language) -> Card:
    numbered = enumerate(places[:PAGE_SIZE], page * PAGE_SIZE + 1)
    tabs = [
        button(
            _(label),
            TURN(each, 0, "tab"),
            ButtonStyle.primary if each == period else ButtonStyle.secondary,
        )
        for each, label in PERIODS.items()
    ]
    more = len(places) > PAGE_SIZE
    turns = [
        button(_("Previous"), TURN(period, page - 1, "back"), disabled=not page),
        button(_("Next"), TURN(period, page + 1, "next"), disabled=not more),
    ]
    text = lines(
        _(TITLES[period]), *[f"**{n}.** {each}" for n, each in numbered] or [_("No games yet.")]
    )
    actions = (turns if page or more else []) + [daily_button(language)] * (period is Period.DAILY)
    return Card(text, *rows(tabs), *rows(actions), colour=PLAYING)


def _wins(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count)


def _average(over_par: float) -> str:
    if over_par < 0:
        return _("Average: {misses} under par", misses=tenths(-over_par))
    return _("Average: {misses} over par", misses=tenths(over_par))
