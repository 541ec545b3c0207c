"""The daily's invitation, its private board, and the line to share."""

from collections.abc import Sequence

from discord import ButtonStyle

from misfortune.games.daily import Daily, date_of
from misfortune.words.language import Language
from misfortune_bot.chat.cards import LOST, PLAYING, WON, Card, Part, button, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import (
    GIVE_UP,
    OWN_REVIEW,
    buttons_only,
    headline,
    holding,
    keyboard,
    position,
    reward,
)
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, small
from misfortune_bot.cogs.daily.queries import Result
from misfortune_bot.locales import _, dated, ngettext
from misfortune_bot.locales.hangman import par, spoiler_free

LISTED = 10  # results

PLAY = Press[*tuple[str, ...]]("daily", Ack.PRIVATE)  # with its language's code
SHARE = Press[int]("share")


def invitation(day: int, language: Language, audience: Audience, results: Sequence[Result]) -> Card:
    text = lines(
        audience.heading("🎡", _title(day, language, audience)),
        _("One position for everyone, and one try, on a board that only you see."),
        _results(results, audience),
    )
    return Card(text, *_play(language), colour=PLAYING)


def board(match: Daily, audience: Audience) -> Card:
    game = match.game
    text = lines(
        headline(game, audience, _title(match.day, match.language, audience)),
        position(game, audience),
        holding(game),
        small(buttons_only()),
        small(dotted(par(game), _("some letters were played for you"))),
    )
    give_up = button(_("Give up"), GIVE_UP(match.id))
    return Card(text, *keyboard(match.id, game, give_up), colour=WON if game.cornered else PLAYING)


def ending(
    match: Daily, audience: Audience, points: int | None, streak: int, results: Sequence[Result]
) -> Card:
    game = match.game
    actions = [button(_("Share"), SHARE(match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button(_("Review"), OWN_REVIEW(match.id)))
    return Card(
        lines(
            dotted(headline(game, audience), reward(1, points) if game.won else ""),
            position(
                game, audience, word=True, note=meaning(game.headword.spelling, match.language)
            ),
        ),
        f"`{_line(match, audience, streak)}`",
        _results(results, audience),
        *rows(actions),
        colour=WON if game.won else LOST,
    )


def shared(match: Daily, audience: Audience, streak: int) -> Card:
    line = f"{audience.name(match.start.player)}: {_line(match, audience, streak)}"
    return Card(line, *_play(match.language))


def _line(match: Daily, audience: Audience, streak: int) -> str:
    line = spoiler_free(match.game, date_of(match.day), squares=not audience.settings.plain)
    return dotted(line, _("streak {days}", days=streak))


def _title(day: int, language: Language, audience: Audience) -> str:
    title = _("The daily, {date}", date=dated(date_of(day), "MMMMd"))
    return dotted(title, "" if language is audience.language else language.own_name)


def _play(language: Language) -> list[Part]:
    return rows([button(_("Play today's"), PLAY(language.code), ButtonStyle.primary)])


def _results(results: Sequence[Result], audience: Audience) -> str:
    if not results:
        return ""
    heading = ngettext(
        "**In this server**, {count} of {players} cornered the house.",
        "**In this server**, {count} of {players} cornered the house.",
        sum(result.won for result in results),
        players=len(results),
    )
    return lines(
        heading, *(f"{audience.name(each.player)}: {_result(each)}" for each in results[:LISTED])
    )


def _result(result: Result) -> str:
    return ngettext("{count} miss", "{count} misses", result.misses) if result.won else _("lost")
