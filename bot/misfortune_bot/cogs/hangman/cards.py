"""A hangman's board, from its first guess to its ending."""

from collections.abc import Mapping

from discord import ButtonStyle

from misfortune.games.classic import Classic, MustWait
from misfortune.hangman import points
from misfortune.hangman.game import House
from misfortune.hangman.points import Handicap
from misfortune.moves import NOBODY, Act, Move
from misfortune.words.language import LISTS
from misfortune.words.letters import capitals
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import headline, holding, keyboard, position
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, gain, lines, name, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.hangman import regret, warning
from misfortune_bot.locales.refusals import SENTENCES

RECENT = 3  # guesses, since one board may be the first to show several
CREDITED = 15  # players, at the ending
UNRANKED = {
    Handicap.OWN_LIST: N_("unranked: the server's own list"),
    Handicap.FAIR_HOUSE: N_("unranked: the fair house"),
    Handicap.EXTRA_LIVES: N_("unranked: extra lives"),
    Handicap.HINT: N_("unranked: a hint"),
    Handicap.TOO_QUICK: N_("unranked: cornered too quickly"),
}

HINT = Press[int]("hint", Ack.PUBLIC)
AGAIN = Press[int]("again")
REVIEW = Press[int]("review", Ack.PUBLIC)
SENTENCES[MustWait] = lambda error: ngettext(
    "Give the others a turn. You can guess again in {count} second.",
    "Give the others a turn. You can guess again in {count} seconds.",
    error.seconds,
)


def board(match: Classic, audience: Audience) -> Card:
    game = match.game
    text = lines(
        headline(game, audience, _("Wheel of Misfortune")),
        position(game, audience),
        *(_guess_line(move, audience) for move in game.guesses[-RECENT:]),
        _aside(match.last_move),
        holding(game),
        "" if game.guesses else warning(game),
        small(_how_to_guess(match, audience)),
        _terms(match),
    )
    hint = button(_("Hint"), HINT(match.id), ButtonStyle.primary)
    colour = WON if game.cornered else RESTING if match.paused else PLAYING
    return Card(text, *keyboard(match.id, game, hint), colour=colour)


def ending(match: Classic, audience: Audience, earned: Mapping[int, int]) -> Card:
    game = match.game
    english = match.start.list_name in LISTS  # A server's own list may not be.
    story = lines(
        headline(game, audience),
        position(game, audience, word=True, note=meaning(game.word) if english else ""),
        *([] if game.stopped else (_guess_line(move, audience) for move in game.guesses[-1:])),
        "" if game.won else _how_it_was_lost(match),
    )
    actions = [button(_("Play again"), AGAIN(match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button(_("Review"), REVIEW(match.id)))
    credits = lines(*_credits(match, earned), _terms(match))
    return Card(story, credits, *rows(actions), colour=WON if game.won else LOST)


def _guess_line(move: Move, audience: Audience) -> str:
    facts = {"player": name(move.player), "guess": capitals(move.guess)}
    if not audience.settings.plain:
        return ("✓ " if move.shown else "✗ ") + _("{player} guessed **{guess}**", **facts)
    if move.shown:
        return _("{player} guessed **{guess}**: a hit.", **facts)
    return _("{player} guessed **{guess}**: a miss.", **facts)


def _aside(move: Move | None) -> str:
    if not (move and move.act is Act.WAKE and move.guess):
        return ""
    facts = {"player": name(move.player), "guess": capitals(move.guess)}
    return _("{player}, **{guess}** has been tried already.", **facts)


def _how_to_guess(match: Classic, audience: Audience) -> str:
    if not audience.place.reads_chat:
        return _("Press a letter.")
    if match.paused:
        command = audience.place.command("misfortune board")
        return _("Typing is paused. Press a letter, or use `{command}`.", command=command)
    if audience.settings.replies_only:
        return _("Press a letter, or reply to this with one.")
    return _("Type a letter, or press one.")


def _terms(match: Classic) -> str:
    opening, handicap = match.game.opening, match.handicap
    ruled_out = ngettext(
        "{count} recent word ruled out", "{count} recent words ruled out", len(opening.ruled_out)
    )
    return small(
        dotted(
            "" if opening.house is House.FAIR else _("Par {par}", par=opening.par),
            _("{house} house", house=opening.house),
            _("{name} list", name=match.start.list_name),
            ruled_out if opening.ruled_out else "",
            _(UNRANKED[handicap]) if handicap in UNRANKED else "",
        )
    )


def _how_it_was_lost(match: Classic) -> str:
    game, last, how = match.game, match.last_move, []
    if last and last.act is Act.STOP:
        stopped = _("{player} stopped the game.", player=name(last.player))
        how.append(_("The game was left idle.") if last.player == NOBODY else stopped)
    if game.one_life_short:
        how.append(_("That guess left only this word: you were one life short."))
    elif not game.opening.secret:
        held = game.words_left
        how.append(ngettext("It still held {count} word.", "It still held {count} words.", held))
    return lines(" ".join(how), regret(game))


def _credits(match: Classic, earned: Mapping[int, int]) -> list[str]:
    game = match.game
    shares, scoring = points.shares(game), game.won and match.ranked
    credits = []
    for player in sorted(shares, key=shares.__getitem__, reverse=True)[:CREDITED]:
        found = " ".join(
            move.guess for move in game.guesses if move.shown and move.player == player
        )
        deed = (
            _("{player} found **{found}**", player=name(player), found=capitals(found))
            if found
            else _("{player} helped", player=name(player))
        )
        again = scoring and earned.get(player) == 0 < shares[player]
        reward = _("has scored this word before") if again else gain(earned.get(player, 0))
        credits.append(dotted(deed, reward))
    return credits
