"""The board on which the bot does the guessing."""

from discord import ButtonStyle

from misfortune.games.match import Match
from misfortune.games.reverse import Reverse
from misfortune.hangman.game import HIDDEN
from misfortune.prose import counted, listed
from misfortune.words.letters import capitals
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, Part, button, menu, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.position import position
from misfortune_bot.views.text import lines, name


def board(match: Match[Reverse], look: Look) -> Card:
    reverse, game = match.game, match.game.game
    text = lines(
        look.heading("🎡", f"{name(match.starter_id)} is the house"),
        position(game, look, word=game.cornered),
        _speech(reverse),
    )
    if reverse.over:
        return Card(text, colour=cards.RESTING)
    return Card(text, *_controls(match.id, reverse), colour=cards.PLAYING)


def _speech(reverse: Reverse) -> str:
    game, letter = reverse.game, capitals(reverse.asking)
    if game.cornered:
        found = f"After {counted(game.misses, 'miss')}, that is the only word of mine that fits."
        other = "If yours is another, my list lacks it, or an answer needs taking back."
        return lines(found, "" if reverse.over else other)
    if reverse.over:
        return "The game was stopped." if game.lives else "I am out of lives. You win."
    if reverse.dead_end is not None:
        places = [str(n + 1) for n in range(len(game.pattern)) if reverse.dead_end >> n & 1]
        answer = f"{letter} at {listed(places)}" if places else f"no {letter}"
        return (
            f"Your answer “{answer}” fits none of the {game.words_left:,} words that were left. "
            "Take it back, and earlier answers too if one of them was the slip."
        )
    rules = "" if game.guesses else "Think of a word. You may change it, if it still fits."
    return lines(rules, f"{game.words_left:,} words fit. Does yours have **{letter}**?")


def _controls(game_id: int, reverse: Reverse) -> list[Part]:
    board_id, letter = (game_id, reverse.question), capitals(reverse.asking)
    back = button("Take back", press("back", *board_id), disabled=not reverse.can_take_back)
    if reverse.game.cornered:
        return rows([button("Done", press("stop", game_id), ButtonStyle.success), back])
    if reverse.dead_end is not None:
        return rows([back])
    blanks = [n for n, shown in enumerate(reverse.game.pattern) if shown == HIDDEN]
    where = menu(
        f"Yes: pick every place with {letter}",
        press("answer", *board_id, "menu"),
        {str(n): f"Letter {n + 1}" for n in blanks},
        most=len(blanks),
    )
    no = button(f"No {letter}", press("answer", *board_id, "button"), ButtonStyle.danger)
    return [where, *rows([no, back])]
