"""A player's record, and the leaderboards."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from misfortune.games.days import Period
from misfortune_bot.chat.cards import PLAYING, Card, button, picture, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, scored
from misfortune_bot.feature import Leaderboard, Ranking
from misfortune_bot.locales import N_, _, ngettext, number
from misfortune_bot.storage.scores import Standing, Stats

PAGE_SIZE = 10
PERIODS = {
    Period.WEEK: N_("This week"),
    Period.LAST: N_("Last week"),
    Period.MONTH: N_("This month"),
    Period.ALL: N_("All time"),
}

TURN = Press[str, int, str]("top", Ack.REDRAW)  # with the page, and a name to tell ids apart


def record(player: str, stats: Stats, more: Sequence[str], chart: bytes) -> Card:
    games = ngettext("{count} game", "{count} games", stats.games)
    text = lines(
        dotted(player, scored(stats.points)),
        f"{games}, {_wins(stats.wins)}",
        ngettext("Streak: {count} win", "Streak: {count} wins", stats.streak),
        *more,
        "" if stats.over_par is None else _average(stats.over_par),
    )
    weeks = ", ".join(map(str, stats.weekly_points))
    alt_text = _("Points by week, oldest first: {points}", points=weeks)
    return Card(text, picture("stats.png", alt_text), colour=PLAYING, files={"stats.png": chart})


def standing(each: Standing) -> str:
    return dotted(scored(each.points), _wins(each.wins))


def leaderboard(
    boards: Mapping[str, Leaderboard], name: str, page: int, ranking: Ranking, audience: Audience
) -> Card:
    """The ranking has one row more than a page if there is a next page."""
    styles = {name: ButtonStyle.primary}
    tabs = [
        button(_(board.label), TURN(each, 0, "tab"), styles.get(each, ButtonStyle.secondary))
        for each, board in boards.items()
    ]
    more = len(ranking.rows) > PAGE_SIZE
    turns = [
        button(_("Previous"), TURN(name, page - 1, "back"), disabled=not page),
        button(_("Next"), TURN(name, page + 1, "next"), disabled=not more),
    ]
    players = [
        dotted(f"**{place}.** {audience.name(player)}", text)
        for place, player, text in ranking.rows[:PAGE_SIZE]
    ]
    title = dotted(_("**Top players**"), _(boards[name].label))
    actions = [*(turns if page or more else []), *ranking.buttons]
    return Card(
        lines(title, *players or [_("No games yet.")]), *rows(tabs), *rows(actions), colour=PLAYING
    )


def _wins(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count)


def _average(over_par: float) -> str:
    if over_par < 0:
        return _("Average: {misses} under par", misses=number(round(-over_par, 1)))
    return _("Average: {misses} over par", misses=number(round(over_par, 1)))
