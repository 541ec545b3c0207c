"""The board on which the bot does the guessing."""

from discord import ButtonStyle

from misfortune.games.reverse import Reverse
from misfortune.hangman.game import HIDDEN
from misfortune_bot.chat.cards import PLAYING, RESTING, Card, Part, button, menu, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.text import lines
from misfortune_bot.cogs.guessing.presses import STOP
from misfortune_bot.cogs.hangman import board as hangman
from misfortune_bot.locales import _, listed, ngettext

# Each takes the game's id and the question's number. Two controls cannot share an id.
ANSWER = Press[int, int, str]("answer")
TAKE_BACK = Press[int, int]("back")


def board(match: Reverse, audience: Audience) -> Card:
    text = lines(
        audience.heading(
            "🎡", _("{player} is the house", player=audience.name(match.start.player))
        ),
        hangman.position(match.game, audience, word=match.game.cornered),
        "" if match.game.cornered else hangman.small_print(match.game),
        _speech(match),
    )
    if match.over:
        return Card(text, *rows(audience.next_games), colour=RESTING)
    return Card(lines(text, hangman.buttons_only()), *_controls(match), colour=PLAYING)


def _speech(match: Reverse) -> str:
    game, letter = match.game, match.game.lexicon.capitals(match.asking)
    if game.cornered:
        found = ngettext(
            "After {count} miss, that is the only word of mine that fits.",
            "After {count} misses, that is the only word of mine that fits.",
            game.misses,
        )
        other = _("If yours is another, my list lacks it, or an answer needs taking back.")
        return lines(found, "" if match.over else other)
    if match.over:
        return _("The game was stopped.") if game.lives else _("I am out of lives. You win.")
    if match.dead_end is not None:
        places = [str(n + 1) for n in range(len(game.pattern)) if match.dead_end >> n & 1]
        answer = _("no {letter}", letter=letter)
        if places:
            answer = _("{letter} at {places}", letter=letter, places=listed(places))
        return _(
            "Your answer “{answer}” fits none of the {words} words that were left. "
            "Take it back, and earlier answers too if one of them was the slip.",
            answer=answer,
            words=game.words_left,
        )
    return lines(
        "" if game.guesses else _("Think of a word. You may change it, if it still fits."),
        ngettext(
            "{count} word fits. Does yours have **{letter}**?",
            "{count} words fit. Does yours have **{letter}**?",
            game.words_left,
            letter=letter,
        ),
    )


def _controls(match: Reverse) -> list[Part]:
    asked, letter = (match.id, match.question), match.game.lexicon.capitals(match.asking)
    back = button(_("Take back"), TAKE_BACK(*asked), disabled=not match.can_take_back)
    if match.game.cornered:
        return rows([button(_("Done"), STOP(match.id), ButtonStyle.success), back])
    stop = button(_("Stop"), STOP(match.id))
    if match.dead_end is not None:
        return rows([back, stop])
    blanks = [n for n, shown in enumerate(match.game.pattern) if shown == HIDDEN]
    where = menu(
        _("Yes: pick every place with {letter}", letter=letter),
        ANSWER(*asked, "menu"),
        {str(n): _("Letter {place}", place=n + 1) for n in blanks},
        most=len(blanks),
    )
    no = button(_("No {letter}", letter=letter), ANSWER(*asked, "button"), ButtonStyle.danger)
    return [where, *rows([no, back, stop])]
