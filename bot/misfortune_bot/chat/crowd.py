"""What a hangman's board says when a whole channel is guessing."""

from misfortune.games.classic import Classic
from misfortune.hangman.game import Game
from misfortune.moves import NOBODY, Act
from misfortune.vocab.language import LISTS
from misfortune_bot.chat.meanings import meaning
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import headline, position
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.locales import _
from misfortune_bot.locales.hangman import regret, the_chase


def foot(match: Classic, audience: Audience, story: str = "") -> str:
    """Chat pushes a board up the screen, so what matters most comes last."""
    game = match.game
    if game.over:
        story = the_chase(game, game.lexicon.printed)
    return lines(story, position(game, audience, word=game.over), _latest(match, audience))


def result(match: Classic, audience: Audience) -> str:
    """Says how a game or a round came out, and what its word means."""
    game = match.game
    bundled = match.start.list_name in LISTS  # No link is made of a server's own word.
    return lines(
        dotted(headline(game, audience), game.lexicon.printed(game.word)),
        meaning(game.headword.spelling, match.language) if bundled else clue(game),
        "" if game.won or game.stopped else regret(game),
    )


def clue(game: Game) -> str:
    text = game.clue
    return text and _("Clue: {clue}", clue=literal(text))


def _latest(match: Classic, audience: Audience) -> str:
    """Tells of the last thing that a player did or, if that is no news, how to guess."""
    game, move = match.game, match.last_move
    if game.stopped_by == NOBODY:
        return "" if game.won else _("No one had played for a day.")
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
