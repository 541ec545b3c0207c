"""What a hangman's board says when a whole channel is guessing."""

from misfortune.games.classic import Classic
from misfortune.hangman.game import Game
from misfortune.moves import Act, Move
from misfortune.words.language import LISTS
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.text import literal
from misfortune_bot.locales import _

RECENT = 3  # guesses, since one board may be the first to show several


def latest(match: Classic, audience: Audience) -> list[str]:
    """Tells of the last few guesses, and of whatever has happened since."""
    game = match.game
    guesses = [guess_line(game, move, audience) for move in game.guesses[-RECENT:]]
    return [*guesses, _aside(game, match.last_move, audience)]


def meaning_or_clue(match: Classic) -> str:
    """No link is made of a server's own word, but it may have a clue."""
    if match.start.list_name in LISTS:
        return meaning(match.game.headword.spelling, match.language)
    return clue(match.game)


def clue(game: Game) -> str:
    text = game.headword.clue
    return text and _("Clue: {clue}", clue=literal(text))


def guess_line(game: Game, move: Move, audience: Audience) -> str:
    facts = {"player": audience.name(move.player), "guess": game.lexicon.printed(move.guess)}
    if not audience.settings.plain:
        return ("✓ " if move.shown else "✗ ") + _("{player} guessed **{guess}**", **facts)
    if move.shown:
        return _("{player} guessed **{guess}**: a hit.", **facts)
    return _("{player} guessed **{guess}**: a miss.", **facts)


def _aside(game: Game, move: Move | None, audience: Audience) -> str:
    """Tells of the last move, if it was no guess."""
    if move is None:
        return ""
    facts = {"player": audience.name(move.player), "guess": game.lexicon.printed(move.guess)}
    if move.act is Act.NUDGE:
        return _("{player}, to guess a whole word, press **Word**.", **facts)
    if move.act is Act.HINT:
        return _("{player} took a hint: try **{guess}**.", **facts)
    if move.act is Act.WAKE and move.guess:
        return _("{player}, **{guess}** has been tried already.", **facts)
    return ""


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
