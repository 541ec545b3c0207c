"""A night's board: the round in play, the interval after it, and the result."""

from discord import ButtonStyle

from misfortune.games.classic import Classic
from misfortune.games.night import Night, round_points
from misfortune.vocab.language import LISTS
from misfortune.vocab.letters import excerpt
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import MAX_TEXT, dotted, lines, relative, small, standings
from misfortune_bot.cogs.guessing.presses import ASK_TO_STOP
from misfortune_bot.cogs.hangman import board as hangman
from misfortune_bot.cogs.hangman.advice_cards import REVIEW
from misfortune_bot.cogs.hangman.cards import foot, how_to_guess, result
from misfortune_bot.locales import _, ngettext
from misfortune_bot.locales.hangman import par

RECALLED = 400  # characters of the night's words, at its end
HARDEST = 5  # words

NEXT = Press[int, int]("next round")  # with the round, so that a late press does nothing
AGAIN = Press[int, str, str]("night")  # with the rounds, the list and its language's code


def board(night: Night, audience: Audience) -> Card:
    current, game, number = night.round, night.round.game, len(night.rounds)
    title = _("Round {round} of {rounds}", round=number, rounds=len(night.games))
    gains = round_points(game) if number > 1 else {}
    notes = {p: _("+{points} this round", points=gain) for p, gain in gains.items() if gain}
    table = standings(night.standings, audience.name, notes=notes)
    stop = button(_("Stop"), ASK_TO_STOP(night.id))
    if game.over:
        go_on = button(_("Next round"), NEXT(night.id, number), ButtonStyle.primary)
        soon = small(
            dotted(title, _("the next begins {when}", when=relative(night.clock_turn().at)))
        )
        head, colour = lines(result(current, audience), table, soon), WON if game.won else LOST
        return hangman.with_foot(
            head, *rows([go_on, stop]), foot=foot(current, audience), colour=colour
        )
    head = lines(
        audience.heading("🎡", title),
        table,
        small(dotted("" if game.opening.secret else par(game), _("anyone can join in"))),
        hangman.small_print(game),
    )
    story = hangman.words_held(game, bounty=True)
    if game.cornered:
        soon = _("it is revealed {when}", when=relative(night.clock_turn().at))
        story = lines(
            story, hangman.clue(game), small(dotted(how_to_guess(current, audience), soon))
        )
    keys = hangman.keyboard(night.id, game, stop, reveal=False)
    colour = WON if game.cornered else RESTING if night.paused else PLAYING
    return hangman.with_foot(head, *keys, foot=foot(current, audience, story), colour=colour)


def ending(night: Night, audience: Audience) -> Card:
    stopped = _("The night was stopped in round {round}", round=len(night.rounds)) * night.stopped
    title = _("The night is a draw") if night.leaders else stopped or _("The house wins")
    if night.winner:
        title = _("{player} wins the night", player=audience.name(night.winner))
    head = lines(
        "" if night.stopped else result(night.round, audience),
        audience.heading("🏆" if night.winner else "🎡", title),
        small(stopped if night.leaders else ""),
    )
    words = ", ".join(each.game.lexicon.printed(each.game.word) for each in night.rounds)
    rest = lines(
        _("**The hardest words**") if night.hardest else "",
        *map(_mistakes, night.hardest[:HARDEST]),
        small(excerpt(words, RECALLED)),
        "" if night.ranked else small(_("These points count for this night only.")),
    )
    last = "" if night.stopped else foot(night.round, audience)
    table = standings(night.standings, audience.name, MAX_TEXT - len(head + rest + last))
    again = AGAIN(len(night.games), night.start.list_name, night.language.code)
    actions = [*audience.next_games, button(_("Another night"), again)]
    if night.to_review and night.start.list_name in LISTS:  # Any other's rounds are erased.
        actions.append(button(_("Review"), REVIEW(night.id)))
    colour = WON if night.winner else RESTING
    return hangman.with_foot(lines(head, table, rest), *rows(actions), foot=last, colour=colour)


def _mistakes(played: Classic) -> str:
    game, misspelt = played.game, played.misspellings
    return dotted(
        game.lexicon.printed(game.word),
        ngettext("{count} miss", "{count} misses", game.misses) if game.misses else "",
        ngettext("{count} misspelling", "{count} misspellings", misspelt) if misspelt else "",
    )
