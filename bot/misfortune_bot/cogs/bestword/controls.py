"""The buttons, menus and form of a reply, and what can be read back from it."""

import re

import discord
from discord import ui

from misfortune.grids.games import GAMES, LENGTH
from misfortune_bot.chat.cards import Form, field
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import lines
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.locales import N_, _

GAME_NAMES = {name: rules.scoring for name, rules in GAMES.items()} | {
    "rows": N_("Rows, left to right"),
    "all": N_("All eight directions"),
    "scrabble": N_("Neighbouring tiles"),
    LENGTH: N_("Longest word"),
}
MAX_LETTERS = 1700  # on a card, which is enough for a grid of 40 x 40
LETTERS = re.compile(r"```\n(.+?)\n```", re.DOTALL)

# Each takes a `Rerun`. A menu adds its initial, since an id has little room.
RERUN = Press[str, *tuple[str, ...]]("grid", Ack.REDRAW)
TYPE_GRID = Press[str]("type-grid")
TYPED_GRID = Press[str]("typed", Ack.PUBLIC)


def letters_on(message: discord.Message) -> str:
    parts = ui.LayoutView.from_message(message).walk_children()
    shown = LETTERS.search(lines(*(p.content for p in parts if isinstance(p, ui.TextDisplay))))
    return shown[1] if shown else ""


def rerun_of(message: discord.Message) -> Rerun | None:
    """Finds how to run one of these replies again, if it has a grid behind it."""
    for part in ui.LayoutView.from_message(message).walk_children():
        # A menu and the form's button change nothing, where another button may swap the files.
        name, *arguments = (getattr(part, "custom_id", None) or "").split(":")
        unchanged = name == TYPE_GRID.name or (name == RERUN.name and arguments[1:])
        if unchanged and (rerun := Rerun.parse(arguments[0])).grid:
            return rerun
    return None


def grid_form(rerun: Rerun, letters: str = "") -> Form:
    tall = discord.TextStyle.paragraph
    rows = _("A row on each line. A hole is a full stop, and a badge follows its letter: r(dl)")
    hint = _("Leave it empty for the bundled list.")
    if rerun.words:
        hint = _("Leave it empty for the words that you sent.")
    elif rerun.picture:
        hint = _("Leave it empty for the picture's own list, or else the bundled one.")
    return Form(
        _("Fix letters") if letters else _("Solve a grid"),
        TYPED_GRID(str(rerun)),
        field("grid", _("Grid"), rows, style=tall, default=letters),
        field("words", _("Words"), hint, style=tall, required=False),
    )
