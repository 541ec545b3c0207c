"""The daily's invitation and recap, its private board, and the line to share."""

from collections import Counter
from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from misfortune.games.daily import Daily, date_of
from misfortune.games.match import DAY
from misfortune.hangman.game import Game
from misfortune.vocab.language import Language
from misfortune_bot.chat.cards import LOST, PLAYING, WON, Card, button, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import (
    GIVE_UP,
    OWN_REVIEW,
    buttons_only,
    daily_button,
    footed,
    headline,
    holding,
    keyboard,
    position,
    reward,
    small_print,
    spin_button,
)
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import dotted, labelled, lines, relative, small
from misfortune_bot.locales import _, dated, listed, ngettext, notes
from misfortune_bot.locales.hangman import par, result, spoiler_free, the_chase
from misfortune_bot.storage.dailies import Result

LISTED = 10  # results
NAMED = 5  # players or words, in a line of the recap

SHARE = Press[int]("share")


def invitation(day: int, language: Language, audience: Audience, results: Sequence[Result]) -> Card:
    text = lines(
        audience.heading("🎡", _title(day, language, audience)),
        _("One position for everyone, and one try, on a board that only you see."),
        _results(results, audience),
    )
    return Card(text, *rows([daily_button(language)]), colour=PLAYING)


def recap(
    day: int,
    yesterday: Game,
    audience: Audience,
    results: Sequence[Result],
    streaks: Mapping[int, int],
) -> Card:
    """The results are yesterday's, and the streaks are those that today's game could end."""
    role, language = audience.settings.daily_role, audience.language
    longest = [(p, days) for p, days in Counter(streaks).most_common(NAMED) if days > 1]
    at_stake = listed(
        ngettext(
            "{player} ({count} day)", "{player} ({count} days)", days, player=audience.name(player)
        )
        for player, days in longest
    )
    today = lines(
        dotted(
            audience.heading("🎡", _title(day, language, audience)), f"<@&{role}>" if role else ""
        ),
        _("One position for everyone, and one try, on a board that only you see."),
        small(_("It gives way to the next {when}.", when=relative((day + 1) * DAY))),
        at_stake and _("Streaks at stake: {players}.", players=at_stake),
    )
    past = lines(_yesterdays_word(yesterday, results), _best(results, audience))
    return Card(today, past, *rows([daily_button(language)]), colour=PLAYING)


def _yesterdays_word(game: Game, results: Sequence[Result]) -> str:
    """The house cheats, so players can end on different words. The best player's comes first."""
    lexicon = game.lexicon
    ended_on = [word for word in dict.fromkeys(each.word for each in results) if game.fits(word)]
    word, *others = [lexicon.headword(each).spelling for each in ended_on[:NAMED] or [game.word]]
    also = lexicon.capitals(", ".join(others))
    return lines(
        _("Yesterday's word was **{word}**.", word=lexicon.capitals(word)),
        meaning(word, lexicon.language),
        small(also and _("Other guesses led the house to {words}.", words=also)),
    )


def _best(results: Sequence[Result], audience: Audience) -> str:
    if not (results and results[0].won):
        return _("The house beat everyone here.") if results else ""
    best = [each for each in results if each.won and each.misses == results[0].misses]
    return ngettext(
        "Best here, with {count} miss: {players}.",
        "Best here, with {count} misses: {players}.",
        best[0].misses,
        players=notes.some([audience.name(each.player) for each in best], NAMED),
    )


def board(match: Daily, audience: Audience) -> Card:
    game = match.game
    head = lines(
        headline(game, audience, _title(match.day, match.language, audience)),
        small(dotted(par(game), _("some letters were played for you"))),
        small_print(game),
    )
    keys = keyboard(match.id, game, button(_("Give up"), GIVE_UP(match.id)))
    foot = lines(holding(game, bounty=True), position(game, audience), small(buttons_only()))
    return footed(head, *keys, foot=foot, colour=WON if game.cornered else PLAYING)


def ending(
    match: Daily, audience: Audience, points: int | None, streak: int, results: Sequence[Result]
) -> Card:
    game = match.game
    actions = [spin_button(match), button(_("Share"), SHARE(match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button(_("Review"), OWN_REVIEW(match.id)))
    return Card(
        lines(
            dotted(headline(game, audience), reward(1, points) if game.won else ""),
            position(
                game, audience, word=True, note=meaning(game.headword.spelling, match.language)
            ),
            the_chase(game, game.lexicon.printed),
        ),
        f"`{_line(match, audience, streak)}`",
        _results(results, audience),
        *rows(actions),
        colour=WON if game.won else LOST,
    )


def shared(match: Daily, audience: Audience, streak: int) -> Card:
    line = labelled(audience.name(match.start.player), _line(match, audience, streak))
    return Card(line, *rows([daily_button(match.language)]))


def _line(match: Daily, audience: Audience, streak: int) -> str:
    line = spoiler_free(match.game, date_of(match.day), squares=not audience.settings.plain)
    return dotted(line, _("streak {days}", days=streak))


def _title(day: int, language: Language, audience: Audience) -> str:
    title = _("The daily, {date}", date=dated(date_of(day), "MMMMd"))
    return dotted(title, "" if language is audience.language else language.own_name)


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
        heading,
        *(
            labelled(audience.name(each.player), result(each.won, each.misses))
            for each in results[:LISTED]
        ),
    )
