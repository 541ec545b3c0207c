"""The daily: its invitation, its private board, and the line to share."""

from collections.abc import Sequence

from discord import ButtonStyle

from misfortune.games.match import Match, date_of, day_of
from misfortune.hangman import verdict
from misfortune.hangman.game import Game
from misfortune.prose import counted
from misfortune_bot.storage.dailies import Result
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, Part, button, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.meanings import meaning
from misfortune_bot.views.position import BUTTONS_ONLY, headline, holding, keyboard, position
from misfortune_bot.views.text import gain, lines, name

LISTED = 10  # results


def invitation(day: int, look: Look, results: Sequence[Result]) -> Card:
    text = lines(
        look.heading("🎡", _title(day)),
        "One position for everyone, and one try, on a board that only you see.",
        _results(results),
    )
    return Card(text, *rows([_play()]), colour=cards.PLAYING)


def board(match: Match[Game], look: Look) -> Card:
    game = match.game
    text = lines(
        headline(game, look, _title(day_of(match.started_at))),
        position(game, look),
        holding(game),
        BUTTONS_ONLY,
        f"-# Par {game.opening.par} · perfect house · some letters were played for you",
    )
    colour = cards.WON if game.cornered else cards.PLAYING
    return Card(text, *keyboard(match.id, game, hints=False), colour=colour)


def ending(
    match: Match[Game], look: Look, points: int, streak: int, results: Sequence[Result]
) -> Card:
    game = match.game
    actions = [button("Share", press("share", match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button("Review", press("own review", match.id)))
    return Card(
        lines(
            headline(game, look) + gain(points),
            position(game, look, word=True, note=meaning(game.word)),
        ),
        f"`{_line(match, look, streak)}`",
        _results(results),
        *rows(actions),
        colour=cards.WON if game.won else cards.LOST,
    )


def shared(match: Match[Game], look: Look, streak: int) -> Card:
    return Card(f"{name(match.starter_id)}: {_line(match, look, streak)}", *rows([_play()]))


def _line(match: Match[Game], look: Look, streak: int) -> str:
    date = date_of(day_of(match.started_at))
    line = verdict.spoiler_free(match.game, date, squares=not look.settings.plain)
    return f"{line} · streak {streak}"


def _title(day: int) -> str:
    date = date_of(day)
    return f"The daily, {date.day} {date:%B}"


def _play() -> Part:
    return button("Play today's", press("daily"), ButtonStyle.primary)


def _results(results: Sequence[Result]) -> str:
    if not results:
        return ""
    won = sum(result.won for result in results)
    return lines(
        f"**In this server**, {won} of {len(results)} cornered the house.",
        *(
            f"{name(player)}: {counted(misses, 'miss') if won else 'lost'}"
            for player, won, misses in results[:LISTED]
        ),
    )
