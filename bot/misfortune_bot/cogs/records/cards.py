"""A player's record, and the leaderboard."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from misfortune_bot.chat.cards import PLAYING, Card, button, picture, rows
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import dotted, lines
from misfortune_bot.cogs.records.periods import Period
from misfortune_bot.cogs.records.queries import Standing, Stats
from misfortune_bot.locales import N_, _, ngettext

PAGE_SIZE = 10
PERIODS = {Period.WEEK: N_("This week"), Period.MONTH: N_("This month"), Period.ALL: N_("All time")}
TITLES = {
    Period.WEEK: N_("**Top players, this week**"),
    Period.MONTH: N_("**Top players, this month**"),
    Period.ALL: N_("**Top players, all time**"),
}
TURN = Press[Period, int, str]("top")  # with the page, and a name to keep each id distinct


def no_stats(player: str) -> Card:
    return Card(_("{player} has not finished a game here yet.", player=player))


def record(player: str, stats: Stats, chart: bytes) -> Card:
    games = ngettext("{count} game", "{count} games", stats.games)
    text = lines(
        ngettext(
            "{player} has **{count} point**",
            "{player} has **{count} points**",
            stats.points,
            player=player,
        ),
        f"{games}, {_wins(stats.wins)} ({stats.wins / stats.games:.0%})",
        ngettext("Streak: {count} win", "Streak: {count} wins", stats.streak),
        "" if stats.over_par is None else _average(stats.over_par),
    )
    weeks = ", ".join(map(str, stats.weekly_points))
    alt_text = _("Points by week, oldest first: {points}", points=weeks)
    return Card(text, picture("stats.png", alt_text), colour=PLAYING, files={"stats.png": chart})


def leaderboard(
    period: Period, page: int, standings: Sequence[Standing], name: Callable[[int], str]
) -> Card:
    places = [
        dotted(
            f"**{place}.** {name(player)}",
            ngettext("**{count}** point", "**{count}** points", points),
            _wins(wins),
        )
        for place, (player, points, wins) in enumerate(standings[:PAGE_SIZE], page * PAGE_SIZE + 1)
    ]
    tabs = [
        button(
            _(label),
            TURN(each, 0, "tab"),
            ButtonStyle.primary if each == period else ButtonStyle.secondary,
        )
        for each, label in PERIODS.items()
    ]
    more = len(standings) > PAGE_SIZE
    turns = [
        button(_("Previous"), TURN(period, page - 1, "back"), disabled=not page),
        button(_("Next"), TURN(period, page + 1, "next"), disabled=not more),
    ]
    text = lines(_(TITLES[period]), *places or [_("No games yet.")])
    return Card(text, *rows(tabs), *rows(turns if page or more else []), colour=PLAYING)


def _wins(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count)


def _average(over_par: float) -> str:
    if over_par < 0:
        return _("Average: {misses} under par", misses=f"{-over_par:.1f}")
    return _("Average: {misses} over par", misses=f"{over_par:.1f}")
