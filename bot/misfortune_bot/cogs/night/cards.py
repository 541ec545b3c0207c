"""A night's board: the round in play, the interval after it, and the result."""

from discord import ButtonStyle

from misfortune.games.night import BetweenRounds, Night, NoHintsTonight, NoSuchRound, NotTheWord
from misfortune.hangman import points
from misfortune.hangman.rounds import BadRounds
from misfortune.vocab.language import LISTS
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.crowd import clue, foot, how_to_guess, result
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import (
    REVIEW,
    STOP,
    footed,
    holding,
    keyboard,
    small_print,
    spin_button,
)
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
    NoSuchRound: N_("Ask for a round from 1 to {played}."),
    NoHintsTonight: N_("A night has no hints. Guess a letter."),
}


def board(night: Night, audience: Audience) -> Card:
    game, stop = night.game, button(_("Stop"), STOP(night.id))
    title = _("Round {round} of {rounds}", round=night.round, rounds=len(night.rounds))
    if game.over:
        go_on = button(_("Next round"), NEXT(night.id, night.round), ButtonStyle.primary)
        soon = small(dotted(title, _("the next begins {when}", when=countdown(night))))
        head = lines(result(night, audience), *_standings(night, audience), soon)
        colour = WON if game.won else LOST
        return footed(head, *rows([go_on, stop]), foot=foot(night, audience), colour=colour)
    head = lines(
        audience.heading("🎡", title),
        *_standings(night, audience),
        small(dotted("" if night.plain else par(game), _("anyone can join in"))),
        small_print(game),
    )
    if night.plain:
        story = clue(game) or _("The house has picked its word. Uncover it, or name it.")
    else:
        story = holding(game, bounty=True)
    if game.cornered:
        soon = _("it is revealed {when}", when=countdown(night))
        story = lines(story, clue(game), small(dotted(how_to_guess(night, audience), soon)))
    keys = keyboard(night.id, game, stop, reveal=False)
    colour = WON if game.cornered else RESTING if night.paused else PLAYING
    return footed(head, *keys, foot=foot(night, audience, story), colour=colour)


def ending(night: Night, audience: Audience) -> Card:
    title = _("The night is a draw") if any(night.standings.values()) else _("The house wins")
    if not night.complete:
        title = _("The night was stopped in round {round}", round=night.round)
    elif night.winner:
        title = _("{player} wins the night", player=audience.name(night.winner))
    words = ", ".join(game.lexicon.printed(game.word) for game in night.rounds[: night.round])
    again = AGAIN(len(night.rounds), night.start.list_name, night.language.code)
    actions = [spin_button(night), button(_("Another night"), again)]
    if night.complete and night.start.list_name in LISTS:  # Any other's rounds are erased.
        actions.append(button(_("Review"), REVIEW(night.id)))
    head = lines(
        audience.heading("🏆" if night.winner else "🎡", title),
        *_standings(night, audience),
        small(words[:RECALLED] + "…" * (len(words) > RECALLED)),
        "" if night.ranked else small(_("These points count for this night only.")),
    )
    colour = WON if night.winner else RESTING
    if not night.complete:
        return Card(head, *rows(actions), colour=colour)
    last = result(night, audience)
    return footed(last, head, *rows(actions), foot=foot(night, audience), colour=colour)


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
