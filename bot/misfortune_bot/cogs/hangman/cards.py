"""A channel's hangman, from its first guess to its ending."""

from collections.abc import Mapping

from discord import ButtonStyle

from misfortune.games.classic import Classic
from misfortune.games.match import Match
from misfortune.games.settings import Settings
from misfortune.hangman import points
from misfortune.hangman.game import House, Misspelt
from misfortune.hangman.points import Handicap
from misfortune.moves import NOBODY, Act
from misfortune.vocab.language import LISTS
from misfortune_bot.chat.cards import LOST, PLAYING, RESTING, WON, Card, button, rows
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import dotted, lines, small
from misfortune_bot.cogs.guessing.presses import STOP
from misfortune_bot.cogs.hangman import board as hangman
from misfortune_bot.cogs.hangman.advice_cards import HINT, REVIEW
from misfortune_bot.locales import N_, _
from misfortune_bot.locales.hangman import par, warning, was_winnable, words_dodged
from misfortune_bot.locales.refusals import explain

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

AGAIN = Press[int]("again")


def board(match: Classic, audience: Audience) -> Card:
    game = match.game
    head = lines(
        hangman.headline(game, audience, _("Wheel of Misfortune")),
        _terms(match, audience),
        hangman.small_print(game),
        small(how_to_guess(match, audience)) if game.cornered else "",
    )
    story = lines(
        "" if game.guesses else warning(game), hangman.words_held(game, bounty=match.ranked)
    )
    actions = [
        button(_("Hint"), HINT(match.id), ButtonStyle.primary),
        button(_("Stop"), STOP(match.id)),
    ]
    colour = WON if game.cornered else RESTING if match.paused else PLAYING
    keys = hangman.keyboard(match.id, game, *actions)
    return hangman.with_foot(head, *keys, foot=foot(match, audience, story), colour=colour)


def ending(match: Classic, audience: Audience, earned: Mapping[int, int]) -> Card:
    game = match.game
    actions = list(audience.next_games)
    if not match.terms.spin:
        actions.append(button(_("Play again"), AGAIN(match.id)))
    if game.guesses and not game.plain:
        actions.append(button(_("Review"), REVIEW(match.id)))
    head = lines(
        result(match, audience), *_credits(match, audience, earned), _terms(match, audience)
    )
    colour = WON if game.won else RESTING if game.stopped else LOST
    return hangman.with_foot(head, *rows(actions), foot=foot(match, audience), colour=colour)


def misspelt(match: Match, event_id: int, _text: str, _overheard: bool) -> str:
    """Answers a misspelling, which a crowd's next guess would push off the board."""
    close = any(turn.event_id == event_id for turn in match.turns_of(Act.MISSPELT))
    return explain(Misspelt()) if close else ""


def foot(match: Classic, audience: Audience, story: str = "") -> str:
    """Chat pushes a board up the screen, so what matters most comes last."""
    game = match.game
    if game.over:
        story = words_dodged(game, game.lexicon.printed)
    return lines(story, hangman.position(game, audience, word=game.over), _latest(match, audience))


def result(match: Classic, audience: Audience) -> str:
    """Says how a game or a round came out, and what its word means."""
    game = match.game
    bundled = match.start.list_name in LISTS  # No link is made of a server's own word.
    return lines(
        dotted(hangman.headline(game, audience), game.lexicon.printed(game.word)),
        meaning(game.headword.spelling, match.language) if bundled else hangman.clue(game),
        "" if game.won or game.stopped else was_winnable(game),
    )


def _latest(match: Classic, audience: Audience) -> str:
    """Tells of the last thing that a player did or, if that is no news, how to guess."""
    game, move = match.game, match.last_move
    if game.stopped_by == NOBODY:
        return "" if game.won else _("No one was playing.")
    if game.stopped_by is not None:
        who = audience.name(game.stopped_by)
        return (
            _("{player} revealed it.", player=who)
            if game.won
            else _("{player} ended it.", player=who)
        )
    if move:
        facts = {"player": audience.name(move.player), "guess": game.lexicon.printed(move.guess)}
        match move.act:
            case Act.GUESS if not audience.settings.plain:
                return ("✓ " if move.shown else "✗ ") + _("{player} guessed **{guess}**", **facts)
            case Act.GUESS if move.shown:
                return _("{player} guessed **{guess}**: a hit.", **facts)
            case Act.GUESS:
                return _("{player} guessed **{guess}**: a miss.", **facts)
            case Act.NUDGE:
                return _("{player}, to guess a whole word, press **Word**.", **facts)
            case Act.HINT:
                return _("{player} took a hint: try **{guess}**.", **facts)
            case Act.WAKE if move.guess:
                return _("{player}, **{guess}** has been tried already.", **facts)
    return "" if game.over else small(how_to_guess(match, audience))


def how_to_guess(match: Classic, audience: Audience) -> str:
    typing = audience.place.reads_chat and not (match.paused or audience.settings.replies_only)
    if match.game.cornered:
        return _("Type the word, or press **Word**.") if typing else _("Press **Word** to name it.")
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
    list_label = _(LIST_LABELS.get(list_name, OTHER_LIST), name=list_name)
    fresh_spin = match.game.opening.given and not (match.game.guesses or match.over)
    hinted = next((turn.move.player for turn in match.turns_of(Act.HINT)), NOBODY)
    return small(
        dotted(
            "" if house is House.FAIR else par(match.game),
            _("some letters were played for you") if fresh_spin else "",
            "" if house is Settings.house or match.game.plain else _(HOUSES[house]),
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
            found = game.lexicon.printed(game.word)
            deed = _("{player} named it: **{found}**", player=who, found=found)
        if game.won and match.ranked:
            credits.append(dotted(deed, hangman.reward(worth[player], earned.get(player))))
        elif found or worth[player]:
            credits.append(deed)
    return credits
