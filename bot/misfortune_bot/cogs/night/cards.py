"""A night's board: the round in play, the interval after it, and the result."""

from discord import ButtonStyle

from misfortune.games.night import BetweenRounds, Night, NoHintsTonight, NotTheWord
from misfortune.hangman import points
from misfortune.hangman.rounds import BadRounds
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.crowd import clue, guess_line, how_to_guess, latest, meaning_or_clue
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import STOP, headline, holding, keyboard, position, spin_button
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import countdown, dotted, lines, ranking, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.hangman import par
from misfortune_bot.locales.refusals import SENTENCES

RECALLED = 600  # characters of the night's words, at its end

NEXT = Press[int, int]("next round")  # with the round, so that a late press does nothing
AGAIN = Press[int, str, str]("night")  # with the rounds, the list and its language's code
SENTENCES |= {
    BadRounds: N_("Ask for 1 to {most} rounds."),
    BetweenRounds: N_("That round is over. The next begins in a moment."),
    NotTheWord: N_("That is not the word. It cost you nothing."),
    NoHintsTonight: N_("A night has no hints. Guess a letter."),
}


def board(night: Night, audience: Audience) -> Card:
    game, stop = night.game, button(_("Stop"), STOP(night.id))
    title = _("Round {round} of {rounds}", round=night.round, rounds=len(night.rounds))
    if game.over:
        go_on = button(_("Next round"), NEXT(night.id, night.round), ButtonStyle.primary)
        soon = small(dotted(title, _("the next begins {when}", when=countdown(night))))
        text = lines(_round_result(night, audience), *_standings(night, audience), soon)
        return Card(text, *rows([go_on, stop]), colour=WON if game.won else LOST)
    text = lines(
        audience.heading("🎡", title),
        position(game, audience, note=clue(game) if night.plain or game.cornered else ""),
        *latest(night, audience),
        _("The house has picked its word. Uncover it, or name it.")
        if night.plain
        else holding(game, bounty=True),
        *_standings(night, audience),
        small(how_to_guess(night, audience)),
        small(dotted(_terms(night), _("anyone can join in"))),
    )
    keys = keyboard(night.id, game, stop, reveal=False)
    return Card(text, *keys, colour=WON if game.cornered else RESTING if night.paused else PLAYING)


def ending(night: Night, audience: Audience) -> Card:
    title = _("The night is a draw") if any(night.standings.values()) else _("The house wins")
    if not night.complete:
        title = _("The night was stopped in round {round}", round=night.round)
    elif night.winner:
        title = _("{player} wins the night", player=audience.name(night.winner))
    words = ", ".join(game.lexicon.printed(game.word) for game in night.rounds[: night.round])
    again = AGAIN(len(night.rounds), night.start.list_name, night.language.code)
    return Card(
        _round_result(night, audience) if night.game.over else "",
        lines(
            audience.heading("🏆" if night.winner else "🎡", title), *_standings(night, audience)
        ),
        small(words[:RECALLED] + "…" * (len(words) > RECALLED)),
        "" if night.ranked else small(_("These points count for this night only.")),
        *rows([spin_button(night), button(_("Another night"), again)]),
        colour=WON if night.winner else RESTING,
    )


def _round_result(night: Night, audience: Audience) -> str:
    game = night.game
    word = position(game, audience, word=True, note=meaning_or_clue(night))
    last = "" if game.stopped else guess_line(game, game.guesses[-1], audience)
    return lines(headline(game, audience), word, last)


def _terms(night: Night) -> str:
    if night.game.cornered:
        return _("it is revealed {when}", when=countdown(night))
    return "" if night.plain else par(night.game)


def _standings(night: Night, audience: Audience) -> list[str]:
    gains = points.of_round(night.game)
    return [
        dotted(
            place,
            ngettext("**{count}** point", "**{count}** points", total),
            f"+{gains[player]}" if gains.get(player) and night.earlier else "",
        )
        for player, total, place in ranking(night.standings, audience.name)
    ]
