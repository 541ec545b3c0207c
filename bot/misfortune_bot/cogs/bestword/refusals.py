"""The replies to a puzzle that could not be solved."""

from discord import ButtonStyle

from misfortune.errors import MisfortuneError
from misfortune.grids import pictured
from misfortune.grids.classic import (
    FormatError,
    MalformedGrid,
    MalformedWords,
    MissingFile,
    UnreadableWords,
)
from misfortune.grids.search import TooLargeForBoggle, TooManyFinds
from misfortune.grids.solution import TooManyPaths
from misfortune.grids.swaps import CannotSwap
from misfortune.reading.inputs import Choice, Input
from misfortune.reading.words import SlowList
from misfortune_bot.chat.cards import LOST, Card, button, rows
from misfortune_bot.chat.text import lines, literal, small
from misfortune_bot.cogs.bestword.controls import GAME_NAMES, MAX_LETTERS, RERUN, TYPE_GRID
from misfortune_bot.cogs.bestword.rerun import BUNDLED, SKIPS_LONG, Rerun
from misfortune_bot.locales import Refusal, _, files


def refusal(
    error: MisfortuneError,
    rerun: Rerun,
    looks_swapped: bool = False,
    note: str = "",
    typed: str = "",
) -> Card:
    """Gives the cause, and each step that may get past it. The form takes `typed` from here."""
    again: dict[str, Rerun] = {}
    offer = line = ""
    if isinstance(error, FormatError):
        anyway = _("Solve anyway")
        # The format's line is about text files, so a picture or typed letters are spared it.
        line = error.line if error.file and not Input(error.file, b"").is_picture else ""
        if offer := files.offer(error, f"**{anyway}**"):
            again[anyway] = rerun.flagged(SKIPS_LONG)
    match error:
        case MissingFile():
            offer = _how_to_send()
        case TooLargeForBoggle() | TooManyFinds() | TooManyPaths():
            others = [mode for mode in ("all", "rows") if mode != rerun.options.mode]
            again |= {_(GAME_NAMES[mode]): rerun.choosing(mode) for mode in others}
        case CannotSwap():
            again[_("No swaps")] = rerun.choosing("0")
        case MalformedGrid() if looks_swapped:
            again[_("Swap the files")] = rerun._replace(grid=rerun.words, words=rerun.grid)
        case MalformedWords() | UnreadableWords() | SlowList():
            again[_("Use the bundled list")] = rerun._replace(words="", choice=Choice(BUNDLED))
    steps = [
        button(label, RERUN(str(each)), ButtonStyle.secondary if index else ButtonStyle.primary)
        for index, (label, each) in enumerate(again.items())
    ]
    if isinstance(error, FormatError | pictured.SlowPicture) and type(error) is not MalformedWords:
        # A file that cannot be read would only be refused again.
        kept = rerun._replace(words="") if isinstance(error, UnreadableWords) else rerun
        steps.append(button(_("Type a grid"), TYPE_GRID(str(kept))))
    letters = f"```\n{typed}\n```" if 0 < len(typed) <= MAX_LETTERS and "`" not in typed else ""
    text = lines(literal(files.explain(error)), letters, offer, small(line), small(literal(note)))
    return Card(text, *rows(steps), colour=LOST)


def too_many_files(rerun: Rerun) -> Card:
    cause = _("That is more than two files, and I cannot tell which to use.")
    return refusal(MissingFile(Refusal(cause)), rerun)


def _how_to_send() -> str:
    return _(
        "Attach one grid, as a picture or as text, or type its rows after the command. "
        "A word file may go with it."
    )
