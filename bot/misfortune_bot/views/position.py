"""What every kind of hangman board has: the pattern, the lives and the letters to press."""

from typing import Any

from discord import ButtonStyle, ui

from misfortune.games.match import Match
from misfortune.hangman import verdict
from misfortune.hangman.game import HIDDEN, Game, House
from misfortune.prose import counted
from misfortune.words.letters import capitals
from misfortune.words.lexicon import MAX_LENGTH
from misfortune_bot.views.cards import Form, Part, button, menu, press, rows
from misfortune_bot.views.look import Look
from misfortune_bot.views.text import lines

MAX_BUTTONS = 28  # letters; with their rows and the text they fill a message's 40 components
MENU_SIZE = 25
BUTTONS_ONLY = "-# Use the buttons: typing does not reach this board."
MAX_MISSED = 40  # more than any sane game has, and few enough to fit a message


def headline(game: Game, look: Look, title: str = "") -> str:
    if game.won:
        return look.heading("🏆", verdict.score(game))
    return look.heading("🎡", "The house wins" if game.over else title)


def position(game: Game, look: Look, *, word: bool = False, note: str = "") -> str:
    """The pattern or the word, with any note on it; then the lives and the misses."""
    letters = capitals(game.word if word else game.pattern)
    lives = counted(game.lives, "life")
    missed = [capitals(guess) for guess in game.missed[-MAX_MISSED:]]
    if look.settings.plain:
        spelt = ", ".join("blank" if letter == HIDDEN else letter for letter in letters)
        return lines(
            f"{counted(len(letters), 'letter')}: {spelt}.",
            "" if HIDDEN in letters else f"The word is {letters.lower()}.",
            note,
            f"{lives} left.",
            f"Missed: {', '.join(missed)}." if missed else "",
        )
    # As large as a phone can show on one line.
    size = "# " if len(letters) <= 8 else "## " if len(letters) <= 11 else ""
    gap = " " if len(letters) <= 16 else ""
    return lines(
        f"{size}`{gap.join(letters.replace(HIDDEN, '_'))}`",
        note,
        f"{'●' * game.lives}{'○' * game.misses} **{lives}**",
        f"Missed: **{' '.join(missed)}**" if missed else "",
    )


def holding(game: Game) -> str:
    if game.cornered:
        return "You have won: one word is left. Uncover it for free, or reveal it, to finish."
    if game.opening.house is House.FAIR:
        return f"The house has picked its word. Words that fit: **{game.words_left:,}**."
    return f"The house still holds **{game.words_left:,}** words."


def keyboard(game_id: int, game: Game, *, hints: bool) -> list[Part]:
    actions = [button("Word", press("word", game_id), ButtonStyle.primary)]
    if game.cornered:
        actions.append(button("Reveal", press("stop", game_id), ButtonStyle.primary))
    elif hints:
        actions.append(button("Hint", press("hint", game_id), ButtonStyle.primary))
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


def word_form(title: str, press: str) -> Form:
    field: ui.TextInput[Any] = ui.TextInput(custom_id="word", max_length=MAX_LENGTH)
    return Form(title, press, ui.Label(text="Word", component=field))


def _key(game_id: int, letter: str, shown: int | None) -> Part:
    tried = shown is not None
    style = ButtonStyle.success if shown else ButtonStyle.danger if tried else ButtonStyle.secondary
    return button(capitals(letter), press("guess", game_id, letter), style, disabled=tried)


def countdown(match: Match[Any]) -> str:
    """Discord keeps this up to date by itself: "in 3 minutes"."""
    assert match.deadline is not None
    return f"<t:{int(match.deadline.at)}:R>"
