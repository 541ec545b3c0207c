"""A hangman's board, from its first guess to its ending."""

from typing import Any

from discord import ButtonStyle, ui

from misfortune.hangman import verdict
from misfortune.hangman.game import HIDDEN, Game, House
from misfortune.letters import capitals
from misfortune.lexicon import MAX_LENGTH
from misfortune.match import Match
from misfortune.moves import NOBODY, Act, Move
from misfortune.prose import counted
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, Form, Look, button, lines, menu, name, press, rows

MAX_BUTTONS = 28  # letters; with their rows and the text they fill a message's 40 components
MENU_SIZE = 25
RECENT = 3  # guesses, since one board may be the first to show several


def board(match: Match[Game], look: Look) -> Card:
    return _ending(match) if match.game.over else _in_play(match, look)


def _in_play(match: Match[Game], look: Look) -> Card:
    game = match.game
    text = lines(
        f"**🏆 {verdict.score(game)}**" if game.cornered else "**🎡 Wheel of Misfortune**",
        pattern(game.pattern),
        lives(game),
        missed(game),
        *map(_guess_line, game.guesses[-RECENT:]),
        _aside(match.last_move),
        _holding(game),
        "" if game.guesses else verdict.warning(game.opening),
        f"-# {_how_to_guess(match, look)}",
        f"-# {_terms(match)}",
    )
    actions = [button("Word", press("word", match.id), ButtonStyle.primary)]
    if game.cornered:
        actions.append(button("Reveal", press("stop", match.id), ButtonStyle.primary))
    else:
        actions.append(button("Hint", press("hint", match.id), ButtonStyle.primary))
    colour = cards.WON if game.cornered else cards.RESTING if match.paused else cards.PLAYING
    return Card(text, *_keyboard(match.id, game, actions), colour=colour)


def _ending(match: Match[Game]) -> Card:
    game = match.game
    text = lines(
        f"**🏆 {verdict.score(game)}**" if game.won else "**🎡 The house wins**",
        pattern(game.word),
        lives(game),
        missed(game),
        *([] if game.stopped else map(_guess_line, game.guesses[-1:])),
        "" if game.won else _how_it_was_lost(match),
        f"-# {_terms(match)}",
    )
    actions = [button("Play again", press("again", match.id), ButtonStyle.primary)]
    if game.guesses:
        actions.append(button("Review", press("review", match.id)))
    return Card(text, *rows(actions), colour=cards.WON if game.won else cards.LOST)


def word_form(game_id: int) -> Form:
    field: ui.TextInput[Any] = ui.TextInput(custom_id="word", max_length=MAX_LENGTH)
    return Form("Guess a word", press("guess", game_id), ui.Label(text="Word", component=field))


def pattern(letters: str) -> str:
    """As large as a phone can show on one line."""
    size = "# " if len(letters) <= 8 else "## " if len(letters) <= 11 else ""
    gap = " " if len(letters) <= 16 else ""
    return f"{size}`{gap.join(capitals(letters).replace(HIDDEN, '_'))}`"


def lives(game: Game) -> str:
    return f"{'●' * game.lives}{'○' * game.misses} **{counted(game.lives, 'life')}**"


def missed(game: Game) -> str:
    return f"Missed: **{capitals(' '.join(game.missed))}**" if game.missed else ""


def _guess_line(move: Move) -> str:
    return f"{'✓' if move.shown else '✗'} {name(move.player)} guessed **{capitals(move.guess)}**"


def _aside(move: Move | None) -> str:
    if move and move.act is Act.WAKE and move.guess:
        return f"{name(move.player)}, **{capitals(move.guess)}** has been tried already."
    return ""


def _holding(game: Game) -> str:
    if game.cornered:
        return "You have won: one word is left. Uncover it for free, or reveal it."
    if game.opening.house is House.FAIR:
        return f"The house has picked its word, one of **{game.words_left:,}** that fit."
    return f"The house still holds **{game.words_left:,}** words."


def _how_to_guess(match: Match[Game], look: Look) -> str:
    if not look.reads_chat:
        return "Press a letter."
    if match.paused:
        return f"Typing is paused. Press a letter, or use `{look.command('misfortune board')}`."
    return "Type a letter, or press one."


def _terms(match: Match[Game]) -> str:
    opening = match.game.opening
    par = "" if opening.house is House.FAIR else f"Par {opening.par} · "
    return f"{par}{opening.house} house · {match.list_name} list"


def _how_it_was_lost(match: Match[Game]) -> str:
    game, last = match.game, match.last_move
    if game.one_life_short:
        how = "That guess left only this word: you were one life short."
    else:
        how = "" if game.opening.secret else f"It still held {counted(game.words_left, 'word')}."
    if last and last.act is Act.STOP:
        who = (
            "The game was left idle"
            if last.player == NOBODY
            else f"{name(last.player)} stopped the game"
        )
        how = f"{who}. {how}"
    return lines(how, verdict.regret(game))


def _keyboard(game_id: int, game: Game, actions: list[ui.Button[Any]]) -> list[ui.ActionRow[Any]]:
    alphabet, answers = game.lexicon.alphabet, game.answers
    if len(alphabet) <= MAX_BUTTONS:
        keys = [_key(game_id, letter, answers.get(letter)) for letter in alphabet]
        return rows(keys + actions)
    untried = [letter for letter in alphabet if letter not in answers]
    parts = [untried[first : first + MENU_SIZE] for first in range(0, len(untried), MENU_SIZE)]
    menus = [
        menu(
            f"Guess a letter, {capitals(part[0])} to {capitals(part[-1])}",
            press("guess", game_id, part[0]),
            {letter: capitals(letter) for letter in part},
        )
        for part in parts
    ]
    return menus + rows(actions)


def _key(game_id: int, letter: str, shown: int | None) -> ui.Button[Any]:
    tried = shown is not None
    style = ButtonStyle.success if shown else ButtonStyle.danger if tried else ButtonStyle.secondary
    return button(capitals(letter), press("guess", game_id, letter), style, disabled=tried)
