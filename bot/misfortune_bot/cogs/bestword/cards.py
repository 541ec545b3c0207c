"""The replies to a grid."""

import discord
from discord import ui

from misfortune.grids.classic import FormatError, MalformedWords, MissingFile
from misfortune_bot.chat.cards import (
    LOST,
    RESTING,
    WON,
    Card,
    Form,
    attachment,
    button,
    field,
    menu,
    picture,
    rows,
)
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.cogs.bestword.jobs import Answer
from misfortune_bot.cogs.bestword.puzzle import Rerun
from misfortune_bot.locales import N_, _, files, ngettext
from misfortune_bot.locales.notes import LANGUAGES

MODES = {
    "rows": N_("Rows, left to right"),
    "all": N_("All eight directions"),
    "boggle": N_("Boggle"),
}
PICTURE, LISTING = "grid.png", "finds.txt"

# Each takes a `Rerun`. A menu adds the name of the option that it changes.
RERUN = Press[str, *tuple[str, ...]]("grid")
TYPE_GRID = Press[str]("type-grid")
TYPED_GRID = Press[str]("typed-grid", Ack.PUBLIC)


def answer(answer: Answer, rerun: Rerun) -> Card:
    summary = answer.summary if rerun.words else _("{read} (the bundled list)", read=answer.summary)
    modes = {mode: _(MODES[mode]) for mode in answer.modes}
    points = {key: _("{language} points", language=_(name)) for key, name in LANGUAGES.items()}
    return Card(
        lines(
            f"### {_verdict(answer)}",
            answer.ties and _("Tied with {words}", words=literal(answer.ties)),
        ),
        picture(PICTURE, answer.alt_text),
        _top(answer),
        lines(_("**Not found**"), literal(", ".join(answer.not_found))) if answer.not_found else "",
        lines(*(small(literal(note)) for note in [summary, *answer.notes])),
        attachment(answer.best_name),
        attachment(LISTING),
        menu(_("Mode"), RERUN(str(rerun), "mode"), modes, rerun.options.mode),
        menu(_("Points"), RERUN(str(rerun), "language"), points, rerun.options.language),
        colour=WON if answer.top else RESTING,
        files={
            PICTURE: answer.picture,
            answer.best_name: answer.best_file,
            LISTING: answer.listing,
        },
    )


def _verdict(answer: Answer) -> str:
    if not answer.best:
        return _("No word found")
    return ngettext(
        "Best word is {word} with {count} point",
        "Best word is {word} with {count} points",
        answer.top[answer.best],
        word=literal(answer.best),
    )


def _top(answer: Answer) -> str:
    title = _("**Found**")
    if answer.found > len(answer.top):
        title = _("**Top {shown} of {found}**", shown=len(answer.top), found=answer.found)
    top = dotted(*(f"{literal(word)}\xa0**{points}**" for word, points in answer.top.items()))
    return top and lines(title, top)


def refusal(error: FormatError, rerun: Rerun) -> Card:
    """Gives the format's line, its cause, and the one step that gets past it."""
    steps, anyway = [], _("Solve anyway")
    if offer := files.offer(error, f"**{anyway}**"):
        press = RERUN(str(rerun._replace(lenient=True)))
        steps.append(button(anyway, press, discord.ButtonStyle.primary))
    if isinstance(error, MalformedWords):
        steps.append(button(_("Use the bundled list"), RERUN(str(rerun._replace(words="")))))
    if isinstance(error, MissingFile):
        steps.append(button(_("Type a grid"), TYPE_GRID(str(rerun))))
    text = lines(f"**{error.line}**", literal(files.explain(error)), offer)
    return Card(text, *rows(steps), colour=LOST)


def rerun_of(message: discord.Message) -> Rerun | None:
    """Finds how to run one of these replies again, if it has a grid behind it."""
    for part in ui.LayoutView.from_message(message).walk_children():
        name, *arguments = (getattr(part, "custom_id", None) or "").split(":")
        if name == RERUN.name:
            return Rerun.parse(arguments[0])
    return None


def grid_form(rerun: Rerun) -> Form:
    tall = discord.TextStyle.paragraph
    bundled = _("Leave it empty for the bundled English list.")
    return Form(
        _("Solve a grid"),
        TYPED_GRID(str(rerun)),
        field("grid", _("Grid"), _("One row of letters on each line."), style=tall),
        field("words", _("Words"), bundled, style=tall, required=False),
    )
