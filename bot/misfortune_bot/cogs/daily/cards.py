"""The daily's invitation and recap, its private board, and the line to share."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from misfortune.games.daily import Daily
from misfortune.games.days import date_of, time_on
from misfortune.hangman.game import Game
from misfortune.vocab.language import Language
from misfortune_bot.chat.cards import LOST, PLAYING, WON, Card, Part, button, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, labelled, lines, relative, scored, small
from misfortune_bot.cogs.daily.queries import Result
from misfortune_bot.cogs.hangman import board as hangman
from misfortune_bot.cogs.hangman.advice_cards import OWN_REVIEW
from misfortune_bot.locales import _, dated, listed, ngettext, some
from misfortune_bot.locales.hangman import par, spoiler_free, words_dodged
from misfortune_bot.storage.scores import Standing

LISTED = 10  # results
NAMED = 5  # players or words, in a line of the recap

PLAY = Press[str]("daily", Ack.PRIVATE)  # with its language's code
SHARE = Press[int]("share")


class Recap(NamedTuple):
    day: int
    yesterday: Game
    results: Sequence[Result]  # yesterday's, the best first
    at_stake: dict[int, int]  # the longest streaks of those who have yet to play
    server_streak: int
    champions: Sequence[Standing]  # of last week

    @property
    def best(self) -> list[Result]:
        return [r for r in self.results if r.won and r.misses == self.results[0].misses]

    @property
    def players(self) -> set[int]:
        """Those who are named."""
        best, champions = self.best[:NAMED], self.champions[:NAMED]
        return {*self.at_stake, *(each.player for each in best), *(c.player for c in champions)}


def play_button(language: Language) -> Part:
    return button(_("Play today's"), PLAY(language.code), ButtonStyle.primary)


def invitation(day: int, language: Language, audience: Audience, results: Sequence[Result]) -> Card:
    text = lines(
        audience.heading("🎡", _title(day, language, audience)),
        _("One position for everyone, and one try, on a board that only you see."),
        _results(results, audience),
    )
    return Card(text, *rows([play_button(language)]), colour=PLAYING)


def recap(facts: Recap, audience: Audience, unknown: Collection[int]) -> Card:
    """A name that Discord has not given in time is left out, since a bare mention shows none."""

    def naming(text: str, players: Sequence[int]) -> str:
        names = some(list(map(audience.name, players[:NAMED])), len(players))
        return text if set(players[:NAMED]) & set(unknown) else labelled(text, names)

    settings, language = audience.settings, audience.language
    title = audience.heading("🎡", _title(facts.day, language, audience))
    at_stake = listed(
        ngettext("{player} ({count} day)", "{player} ({count} days)", days, player=audience.name(p))
        for p, days in facts.at_stake.items()
        if p not in unknown
    )
    midnight = time_on(facts.day + 1, settings.time_zone)
    today = lines(
        dotted(title, f"<@&{settings.daily_role}>" if settings.daily_role else ""),
        _("One position for everyone, and one try, on a board that only you see."),
        small(_("The next daily comes {when}.", when=relative(midnight))),
        at_stake and _("Streaks at stake: {players}.", players=at_stake),
    )
    past = [_yesterdays_word(facts.yesterday, facts.results)]
    if best := facts.best:
        text = _("Best here, with {misses}", misses=outcome(best[0]))
        past.append(naming(text, [each.player for each in best]))
    elif facts.results:
        past.append(_("The house beat everyone here."))
    if facts.server_streak > 1:
        past.append(_("Someone here has won on {days} days in a row.", days=facts.server_streak))
    week = ""
    if champions := facts.champions:
        crown = ngettext("Last week's champion", "Last week's champions", len(champions))
        heading = naming(audience.heading("🏆", crown), [each.player for each in champions])
        whole_week = audience.place.command("misfortune top last")
        week = lines(heading, dotted(scored(champions[0].points), f"`{whole_week}`"))
    return Card(week, today, lines(*past), *rows([play_button(language)]), colour=PLAYING)


def _yesterdays_word(game: Game, results: Sequence[Result]) -> str:
    """It is behind a spoiler, since it may still be in play further west.

    The house cheats, so players can end on different words. The best player's comes first.
    """
    lexicon = game.lexicon
    ended_on = [word for word in dict.fromkeys(each.word for each in results) if game.fits(word)]
    word, *others = [lexicon.headword(each).spelling for each in ended_on[:NAMED] or [game.word]]
    hidden = dotted(f"**{lexicon.capitals(word)}**", meaning(word, lexicon.language))
    also = lexicon.capitals(", ".join(others))
    return lines(
        labelled(_("Yesterday's word"), f"||{hidden}||"),
        small(also and _("Other guesses led the house to {words}.", words=f"||{also}||")),
    )


def outcome(each: Result, streak: int = 0) -> str:
    if not each.won:
        return _("lost")
    misses = ngettext("{count} miss", "{count} misses", each.misses)
    return dotted(misses, _("streak {days}", days=streak) if streak else "")


def board(match: Daily, audience: Audience) -> Card:
    head = lines(
        hangman.headline(match.game, audience, _title(match.begun.day, match.language, audience)),
        small(dotted(par(match.game), _("some letters were played for you"))),
    )
    return hangman.private(match.id, match.game, head, audience, bounty=True)


def ending(
    match: Daily, audience: Audience, points: int | None, streak: int, results: Sequence[Result]
) -> Card:
    game = match.game
    actions = [*audience.next_games, button(_("Share"), SHARE(match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button(_("Review"), OWN_REVIEW(match.id)))
    return Card(
        lines(
            dotted(hangman.headline(game, audience), hangman.reward(1, points) if game.won else ""),
            hangman.position(
                game, audience, word=True, note=meaning(game.headword.spelling, match.language)
            ),
            words_dodged(game, game.lexicon.printed),
        ),
        f"`{_line(match, audience, streak)}`",
        _results(results, audience),
        *rows(actions),
        colour=WON if game.won else LOST,
    )


def shared(match: Daily, audience: Audience, streak: int) -> Card:
    line = labelled(audience.name(match.start.player), _line(match, audience, streak))
    return Card(line, *rows([play_button(match.language)]))


def _line(match: Daily, audience: Audience, streak: int) -> str:
    line = spoiler_free(match.game, date_of(match.begun.day), squares=not audience.settings.plain)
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
        *(labelled(audience.name(each.player), outcome(each)) for each in results[:LISTED]),
    )
