"""A hangman's board, from its first guess to its ending."""

from collections.abc import Mapping

from discord import ButtonStyle

from misfortune.games.classic import Classic, MustWait, NotPlaying, TwoMisses
from misfortune.games.settings import Settings
from misfortune.hangman import points
from misfortune.hangman.game import House
from misfortune.hangman.points import Handicap
from misfortune.moves import NOBODY, Act
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.crowd import foot, how_to_guess, result
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import (
    REVIEW,
    STOP,
    footed,
    headline,
    holding,
    keyboard,
    reward,
    small_print,
    spin_button,
)
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.hangman import par, warning
from misfortune_bot.locales.refusals import SENTENCES

CREDITED = 15  # players, at the ending
HOUSES = {House.PERFECT: N_("perfect house"), House.FAIR: N_("fair house")}
LIST_LABELS = {"easy": N_("easy list"), "full": N_("full list")}
OTHER_LIST = N_("{name} list")
NO_POINTS = {
    Handicap.NO_SERVER: N_("no points outside a server that I am in"),
    Handicap.OWN_LIST: N_("no points on the server's own list"),
    Handicap.FAIR_HOUSE: N_("no points against the fair house"),
    Handicap.EXTRA_LIVES: N_("no points with extra lives"),
    Handicap.HINT: N_("no points: {player} took a hint"),
    Handicap.TOO_QUICK: N_("no points: it was cornered too quickly"),
}

HINT = Press[int]("hint", Ack.PUBLIC)
AGAIN = Press[int]("again")
SENTENCES |= {
    MustWait: lambda error: ngettext(
        "Give the others a turn. You can guess again in {count} second.",
        "Give the others a turn. You can guess again in {count} seconds.",
        error.seconds,
    ),
    TwoMisses: lambda error: ngettext(
        "You have missed twice in a row. Let someone else try, or wait {count} second.",
        "You have missed twice in a row. Let someone else try, or wait {count} seconds.",
        error.seconds,
    ),
    NotPlaying: N_("Hints are for those who are playing this game. Make a guess first."),
}


def board(match: Classic, audience: Audience) -> Card:
    game = match.game
    head = lines(
        headline(game, audience, _("Wheel of Misfortune")),
        _terms(match, audience),
        small_print(game),
        small(how_to_guess(match, audience)) if game.cornered else "",
    )
    story = lines("" if game.guesses else warning(game), holding(game, bounty=match.ranked))
    actions = [
        button(_("Hint"), HINT(match.id), ButtonStyle.primary),
        button(_("Stop"), STOP(match.id)),
    ]
    colour = WON if game.cornered else RESTING if match.paused else PLAYING
    keys = keyboard(match.id, game, *actions)
    return footed(head, *keys, foot=foot(match, audience, story), colour=colour)


def ending(match: Classic, audience: Audience, earned: Mapping[int, int]) -> Card:
    game = match.game
    actions = [spin_button(match)]
    if not match.terms.spin:
        actions.append(button(_("Play again"), AGAIN(match.id)))
    if game.guesses:
        actions.append(button(_("Review"), REVIEW(match.id)))
    head = lines(
        result(match, audience), *_credits(match, audience, earned), _terms(match, audience)
    )
    colour = WON if game.won else RESTING if game.stopped else LOST
    return footed(head, *rows(actions), foot=foot(match, audience), colour=colour)


def _terms(match: Classic, audience: Audience) -> str:
    """Gives par, and whatever is not as in the usual game."""
    house, list_name, handicap = match.game.opening.house, match.start.list_name, match.handicap
    if handicap is Handicap.NO_SERVER and not match.game.won:
        handicap = None
    list_label = _(LIST_LABELS.get(list_name, OTHER_LIST), name=list_name)
    fresh_spin = match.game.opening.given and not (match.game.guesses or match.over)
    hinted = next((turn.move.player for turn in match.turns_of(Act.HINT)), NOBODY)
    return small(
        dotted(
            "" if house is House.FAIR else par(match.game),
            _("some letters were played for you") if fresh_spin else "",
            "" if house is Settings.house else _(HOUSES[house]),
            "" if match.language is audience.language else match.language.own_name,
            "" if list_name == Settings.list_name else list_label,
            _(NO_POINTS[handicap], player=audience.name(hinted)) if handicap else "",
        )
    )


def _credits(match: Classic, audience: Audience, earned: Mapping[int, int]) -> list[str]:
    game, credits = match.game, []
    worth, namers = points.with_bonuses(game), points.bonuses(game)
    for player in sorted(worth, key=worth.__getitem__, reverse=True)[:CREDITED]:
        hits = [move.guess for move in game.guesses if move.shown and move.player == player]
        who, found = audience.name(player), " ".join(map(game.lexicon.printed, hits))
        deed = _("{player} ruled words out", player=who) if worth[player] else who
        if found:
            deed = _("{player} found **{found}**", player=who, found=found)
        if player in namers:
            deed = _(
                "{player} named it: **{found}**",
                player=who,
                found=game.lexicon.printed(game.word),
            )
        if game.won and match.ranked:
            credits.append(dotted(deed, reward(worth[player], earned.get(player))))
        elif found or worth[player]:
            credits.append(deed)
    return credits
