"""What the channel sees of a duel, and each player's own board."""

from collections.abc import Mapping
from itertools import zip_longest

from discord import ButtonStyle

from misfortune.games import duel as rules
from misfortune.games.duel import TO_DUEL, Duel
from misfortune.games.match import MINUTE
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY, Move
from misfortune.words.letters import capitals
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import buttons_only, headline, holding, keyboard, position
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import countdown, dotted, gain, lines, name, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.hangman import against_par
from misfortune_bot.locales.refusals import SENTENCES

OPEN = Press[int]("duel", Ack.PRIVATE)
DECLINE = Press[int]("decline")
REMATCH = Press[int]("rematch")
SENTENCES |= {
    rules.DuelTakesTwo: N_("A duel takes two. Challenge someone else."),
    rules.NotInDuel: N_("That is for the two who are in this duel."),
    rules.NotYoursToAccept: N_("It is for the other player to accept."),
    rules.RivalForgotten: N_("I no longer know who that was. Challenge them by name."),
}


def board(duel: Duel, audience: Audience, earned: Mapping[int, int]) -> Card:
    first, second = map(name, duel.sides)
    title = audience.heading("⚔️", _("{first} against {second}", first=first, second=second))
    if duel.called_off:
        return Card(lines(title, _why_called_off(duel)), colour=RESTING)
    if not duel.accepted:
        return _challenge(duel, title)
    progress = [
        dotted(_progress(p, game), gain(earned.get(p, 0))) for p, game in duel.sides.items()
    ]
    if not duel.over:
        text = lines(title, *progress, small(_("Time is up {when}.", when=countdown(duel))))
        play = button(_("Open my board"), OPEN(duel.id), ButtonStyle.primary)
        return Card(text, *rows([play]), colour=PLAYING)
    result = _("The duel is a draw")
    if duel.winner:
        result = _("{player} wins the duel", player=name(duel.winner))
    text = lines(audience.heading("🏆", result), *progress, _side_by_side(duel, audience))
    rematch = button(_("Rematch"), REMATCH(duel.id), ButtonStyle.primary)
    return Card(text, *rows([rematch]), colour=WON)


def side(duel: Duel, audience: Audience) -> Card:
    if duel.called_off or audience.viewer not in duel.sides:
        return Card(_("That duel is over."))
    game = duel.sides[audience.viewer]
    if audience.viewer not in duel.playing:
        text = lines(
            headline(game, audience),
            position(game, audience, word=True),
            _("The result is in the channel.")
            if duel.over
            else _("The other side is still playing."),
        )
        return Card(text, colour=WON if game.won else LOST)
    terms = _(
        "Par {par} · perfect house · time is up {when}", par=game.opening.par, when=countdown(duel)
    )
    text = lines(
        headline(game, audience, _("Your side of the duel")),
        position(game, audience),
        holding(game),
        small(buttons_only()),
        small(terms),
    )
    return Card(text, *keyboard(duel.id, game), colour=PLAYING)


def _challenge(duel: Duel, title: str) -> Card:
    question = _(
        "{rival}, do you accept? The challenge lapses {when}.",
        rival=name(duel.rival),
        when=countdown(duel),
    )
    terms = _(
        "One position, a private board each. Corner the perfect house in fewer misses. "
        "Whoever has not finished in {minutes} minutes forfeits.",
        minutes=TO_DUEL // MINUTE,
    )
    accept = button(_("Accept"), OPEN(duel.id), ButtonStyle.success)
    decline = button(_("Decline"), DECLINE(duel.id))
    return Card(lines(title, question, small(terms)), *rows([accept, decline]), colour=PLAYING)


def _why_called_off(duel: Duel) -> str:
    assert duel.last_move is not None
    if duel.last_move.player == NOBODY:
        return _("The challenge lapsed.")
    return _("{player} called it off.", player=name(duel.last_move.player))


def _progress(player: int, game: Game) -> str:
    """Says nothing that helps the other side: no letters, no pattern, no count of words."""
    who = name(player)
    if game.won:
        return ngettext(
            "{player} cornered it in {count} miss, {score}",
            "{player} cornered it in {count} misses, {score}",
            game.misses,
            player=who,
            score=against_par(game),
        )
    if not game.lives:
        return _("{player} ran out of lives", player=who)
    if game.over:
        return _("{player} ran out of time", player=who)
    return _(
        "{player} is playing: {guesses}, {misses}",
        player=who,
        guesses=ngettext("{count} guess", "{count} guesses", len(game.guesses)),
        misses=ngettext("{count} miss", "{count} misses", game.misses),
    )


def _side_by_side(duel: Duel, audience: Audience) -> str:
    left, right = ([*map(_told, g.guesses), capitals(g.word)] for g in duel.sides.values())
    first, second = map(name, duel.sides)
    if audience.settings.plain:
        return lines(f"{first}: {', '.join(left)}.", f"{second}: {', '.join(right)}.")
    width = max(map(len, left)) + 4
    table = (f"{a:{width}}{b}" for a, b in zip_longest(left, right, fillvalue=""))
    key = _("{first} on the left, {second} on the right", first=first, second=second)
    return lines(small(key), "```", *table, "```")


def _told(move: Move) -> str:
    guess = capitals(move.guess)
    return _("{guess} hit", guess=guess) if move.shown else _("{guess} miss", guess=guess)
