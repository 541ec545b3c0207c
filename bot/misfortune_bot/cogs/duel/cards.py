"""What the channel sees of a duel, and each player's own board."""

from collections.abc import Mapping
from itertools import zip_longest

from discord import ButtonStyle

from misfortune.games.duel import DUEL_SECONDS, Duel
from misfortune.games.match import MINUTE
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY, Move
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, labelled, lines, mention, relative, small
from misfortune_bot.cogs.hangman import board as hangman
from misfortune_bot.locales import _, ngettext
from misfortune_bot.locales.hangman import par, score, words_dodged

OPEN = Press[int]("duel", Ack.PRIVATE)
DECLINE = Press[int]("decline")
REMATCH = Press[int]("rematch")


def challenge(duel: Duel, audience: Audience, *, ping: bool) -> Card:
    question = _(
        "{rival}, do you accept? The challenge lapses {when}.",
        rival=mention(duel.rival) if ping else audience.name(duel.rival),
        when=relative(duel.clock_turn().at),
    )
    terms = _(
        "You play the same hangman, each on a private board, and the fewer misses win. "
        "Whoever has not finished in {minutes} minutes forfeits.",
        minutes=DUEL_SECONDS // MINUTE,
    )
    quiet = "" if ping else _("I have not pinged them, so soon after another challenge.")
    accept = button(_("Accept"), OPEN(duel.id), ButtonStyle.success)
    decline = button(_("Decline"), DECLINE(duel.id))
    text = lines(_title(duel, audience), question, small(terms), small(quiet))
    return Card(text, *rows([accept, decline]), colour=PLAYING, pings=[duel.rival] * ping)


def board(duel: Duel, audience: Audience, earned: Mapping[int, int]) -> Card:
    title, name = _title(duel, audience), audience.name
    if duel.called_off:
        return Card(lines(title, _why_called_off(duel, audience)), colour=RESTING)
    progress = [
        dotted(
            _progress(name(p), game), hangman.reward(1, earned.get(p)) if p in duel.leaders else ""
        )
        for p, game in duel.sides.items()
    ]
    if not duel.over:
        challenger = duel.start.player
        begun = _("{player}, your duel has begun.", player=mention(challenger))
        waited_for = challenger > NOBODY and not duel.sides[challenger].guesses
        text = lines(
            title,
            begun if waited_for else "",
            *progress,
            small(_("Time is up {when}.", when=relative(duel.clock_turn().at))),
        )
        play = button(_("Open my board"), OPEN(duel.id), ButtonStyle.primary)
        return Card(text, *rows([play]), colour=PLAYING, pings=[challenger] * waited_for)
    result = _("The duel is a draw") if duel.leaders else _("A draw: the house beat them both")
    if duel.winner:
        result = _("{player} wins the duel", player=name(duel.winner))
    text = lines(
        audience.heading("🏆" if duel.leaders else "⚔️", result),
        *progress,
        _side_by_side(duel, audience),
    )
    rematch = button(_("Rematch"), REMATCH(duel.id))
    return Card(text, *rows([*audience.next_games, rematch]), colour=WON if duel.leaders else LOST)


def side(duel: Duel, audience: Audience) -> Card:
    if duel.called_off or audience.viewer not in duel.sides:
        return Card(_("That duel is over."))
    game = duel.sides[audience.viewer]
    if audience.viewer not in duel.playing:
        text = lines(
            hangman.headline(game, audience),
            hangman.position(game, audience, word=True),
            words_dodged(game, game.lexicon.printed),
            _("The result is in the channel.")
            if duel.over
            else _("The other side is still playing."),
        )
        return Card(text, colour=WON if game.won else LOST)
    terms = dotted(par(game), _("time is up {when}", when=relative(duel.clock_turn().at)))
    head = lines(hangman.headline(game, audience, _("Your side of the duel")), small(terms))
    return hangman.private(duel.id, game, head, audience, bounty=False)


def _title(duel: Duel, audience: Audience) -> str:
    first, second = map(audience.name, duel.sides)
    return audience.heading("⚔️", _("{first} against {second}", first=first, second=second))


def _why_called_off(duel: Duel, audience: Audience) -> str:
    assert duel.last_move is not None
    if duel.last_move.player == NOBODY:
        return _("The challenge lapsed.")
    return _("{player} called it off.", player=audience.name(duel.last_move.player))


def _progress(who: str, game: Game) -> str:
    """Says nothing that helps the other side: no letters, no pattern, no count of words."""
    if game.won or game.over:
        return labelled(who, score(game) if game.won else _("lost"))
    return _(
        "{player} is playing: {guesses}, {misses}",
        player=who,
        guesses=ngettext("{count} guess", "{count} guesses", len(game.guesses)),
        misses=ngettext("{count} miss", "{count} misses", game.misses),
    )


def _side_by_side(duel: Duel, audience: Audience) -> str:
    left, right = (
        [*(_told(move, game) for move in game.guesses), game.lexicon.printed(game.word)]
        for game in duel.sides.values()
    )
    first, second = map(audience.name, duel.sides)
    if audience.settings.plain:
        return lines(f"{first}: {', '.join(left)}.", f"{second}: {', '.join(right)}.")
    width = max(map(len, left)) + 4
    table = (f"{a:{width}}{b}" for a, b in zip_longest(left, right, fillvalue=""))
    key = _("{first} on the left, {second} on the right", first=first, second=second)
    return lines(small(key), "```", *table, "```")


def _told(move: Move, game: Game) -> str:
    guess = game.lexicon.printed(move.guess)
    return _("{guess} hit", guess=guess) if move.shown else _("{guess} miss", guess=guess)
