"""A hangman's board, from its first guess to its ending."""

from collections.abc import Mapping

from discord import ButtonStyle

from misfortune.games.classic import Classic, MustWait, NotPlaying, TwoMisses
from misfortune.games.settings import Settings
from misfortune.hangman import points
from misfortune.hangman.game import Game, House
from misfortune.hangman.points import Handicap
from misfortune.moves import NOBODY, Act, Move
from misfortune.words.language import LISTS
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import STOP, headline, holding, keyboard, position, reward
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.hangman import par, regret, warning
from misfortune_bot.locales.refusals import SENTENCES

RECENT = 3  # guesses, since one board may be the first to show several
CREDITED = 15  # players, at the ending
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
REVIEW = Press[int]("review", Ack.PUBLIC)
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
    text = lines(
        headline(game, audience, _("Wheel of Misfortune")),
        position(game, audience),
        *(_guess_line(game, move, audience) for move in game.guesses[-RECENT:]),
        _aside(game, match.last_move, audience),
        holding(game),
        "" if game.guesses else warning(game),
        small(_how_to_guess(match, audience)),
        _terms(match, audience),
    )
    actions = [
        button(_("Hint"), HINT(match.id), ButtonStyle.primary),
        button(_("Stop"), STOP(match.id)),
    ]
    colour = WON if game.cornered else RESTING if match.paused else PLAYING
    return Card(text, *keyboard(match.id, game, *actions), colour=colour)


def ending(match: Classic, audience: Audience, earned: Mapping[int, int]) -> Card:
    game = match.game
    bundled = match.start.list_name in LISTS  # A server's own list may have clues instead.
    note = meaning(game.headword.spelling, match.language) if bundled else _clue(game)
    story = lines(
        headline(game, audience),
        position(game, audience, word=True, note=note),
        *(
            []
            if game.stopped
            else (_guess_line(game, move, audience) for move in game.guesses[-1:])
        ),
        "" if game.won else _how_it_was_lost(match, audience),
    )
    actions = [button(_("Play again"), AGAIN(match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button(_("Review"), REVIEW(match.id)))
    credits = lines(*_credits(match, audience, earned), _terms(match, audience))
    colour = WON if game.won else RESTING if game.stopped else LOST
    return Card(story, credits, *rows(actions), colour=colour)


def _clue(game: Game) -> str:
    clue = game.headword.clue
    return clue and _("Clue: {clue}", clue=literal(clue))


def _guess_line(game: Game, move: Move, audience: Audience) -> str:
    facts = {"player": audience.name(move.player), "guess": game.lexicon.capitals(move.guess)}
    if not audience.settings.plain:
        return ("✓ " if move.shown else "✗ ") + _("{player} guessed **{guess}**", **facts)
    if move.shown:
        return _("{player} guessed **{guess}**: a hit.", **facts)
    return _("{player} guessed **{guess}**: a miss.", **facts)


def _aside(game: Game, move: Move | None, audience: Audience) -> str:
    """Tells of the last move, if it was no guess."""
    if move is None:
        return ""
    facts = {"player": audience.name(move.player), "guess": game.lexicon.capitals(move.guess)}
    if move.act is Act.NUDGE:
        return _("{player}, to guess a whole word, press **Word**.", **facts)
    if move.act is Act.HINT:
        return _("{player} took a hint: try **{guess}**.", **facts)
    if move.act is Act.WAKE and move.guess:
        return _("{player}, **{guess}** has been tried already.", **facts)
    return ""


def _how_to_guess(match: Classic, audience: Audience) -> str:
    if not audience.place.reads_chat:
        return _("Press a letter.")
    if match.paused:
        command = audience.place.command("misfortune board")
        return _("Typing is paused. Press a letter, or use `{command}`.", command=command)
    if audience.settings.replies_only:
        return _("Press a letter, or reply to this with one.")
    return _("Type a letter, or press one.")


def _terms(match: Classic, audience: Audience) -> str:
    """Gives par, and whatever is not as in the usual game."""
    house, list_name, handicap = match.game.opening.house, match.start.list_name, match.handicap
    if handicap is Handicap.NO_SERVER and not match.game.won:
        handicap = None
    hinted = next((turn.move.player for turn in match.turns_of(Act.HINT)), NOBODY)
    return small(
        dotted(
            "" if house is House.FAIR else par(match.game),
            "" if house is Settings.house else _("{house} house", house=house),
            "" if match.language is audience.language else match.language.own_name,
            "" if list_name == Settings.list_name else _("{name} list", name=list_name),
            _(NO_POINTS[handicap], player=audience.name(hinted)) if handicap else "",
        )
    )


def _how_it_was_lost(match: Classic, audience: Audience) -> str:
    game = match.game
    if game.stopped_by == NOBODY:
        return _("No one had played for a day.")
    if game.stopped_by is not None:
        return _("{player} ended it.", player=audience.name(game.stopped_by))
    if game.one_life_short:
        how = _("That guess left only this word: you were one life short.")
    else:
        how = ngettext(
            "The house still had {count} word to choose from.",
            "The house still had {count} words to choose from.",
            game.words_left,
        )
    return lines("" if game.opening.secret else how, regret(game))


def _credits(match: Classic, audience: Audience, earned: Mapping[int, int]) -> list[str]:
    game, credits = match.game, []
    shares = points.shares(game)
    for player in sorted(shares, key=shares.__getitem__, reverse=True)[:CREDITED]:
        hits = [move.guess for move in game.guesses if move.shown and move.player == player]
        who, found = audience.name(player), game.lexicon.capitals(" ".join(hits))
        deed = _("{player} ruled words out", player=who) if shares[player] else who
        if found:
            deed = _("{player} found **{found}**", player=who, found=found)
        if game.won and match.ranked:
            credits.append(dotted(deed, reward(shares[player], earned.get(player))))
        elif found or shares[player]:
            credits.append(deed)
    return credits
