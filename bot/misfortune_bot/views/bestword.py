"""The replies to a grid."""

from dataclasses import replace
from typing import Any

import discord
from discord import ui

from misfortune.grids.errors import FormatError, MalformedWords, MissingFile
from misfortune.words.language import LANGUAGES
from misfortune_bot.jobs.grids import Answer
from misfortune_bot.uploads.sources import Ticket
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, Form, attachment, button, menu, press
from misfortune_bot.views.text import lines, literal

MODES = {"rows": "Rows, left to right", "all": "All eight directions", "boggle": "Boggle"}
POINTS = {language: f"{language.title()} points" for language in LANGUAGES}
PICTURE, LISTING = "grid.png", "finds.txt"


def answer_card(answer: Answer, ticket: Ticket) -> Card:
    top = " · ".join(f"{literal(word)}\xa0**{points}**" for word, points in answer.top.items())
    of_how_many = f" {len(answer.top)} of {answer.found:,}" * (answer.found > len(answer.top))
    bundled = "" if ticket.words else " (the bundled list)"
    modes = {mode: MODES[mode] for mode in answer.modes}
    return Card(
        lines(
            f"### {literal(answer.verdict)}", answer.ties and f"Tied with {literal(answer.ties)}"
        ),
        cards.picture(PICTURE, answer.alt_text),
        top and lines(f"**Top{of_how_many}**" if of_how_many else "**Found**", top),
        _not_found(answer.not_found),
        lines(*(f"-# {literal(note)}" for note in [answer.summary + bundled, *answer.notes])),
        attachment(answer.best_name),
        attachment(LISTING),
        menu("Mode", press("grid", ticket, "mode"), modes, ticket.options.mode),
        menu("Points", press("grid", ticket, "language"), POINTS, ticket.options.language),
        colour=cards.WON if answer.top else cards.RESTING,
        files={
            PICTURE: answer.picture,
            answer.best_name: answer.best_file,
            LISTING: answer.listing,
        },
    )


def _not_found(words: list[str]) -> str:
    return lines("**Not found**", literal(", ".join(words))) if words else ""


def refusal_card(error: FormatError, ticket: Ticket) -> Card:
    """The format's line, its cause, and the one step that gets past it."""
    steps = []
    if error.offer:
        anyway = press("grid", replace(ticket, options=replace(ticket.options, lenient=True)))
        steps.append(button("Solve anyway", anyway, discord.ButtonStyle.primary))
    if isinstance(error, MalformedWords):
        steps.append(button("Use the bundled list", press("grid", replace(ticket, words=""))))
    if isinstance(error, MissingFile):
        steps.append(button("Type a grid", press("type-grid", ticket)))
    offer = error.offer and f"**Solve anyway** will {literal(error.offer)}."
    text = lines(f"**{error.line}**", literal(str(error)), offer)
    return Card(text, *cards.rows(steps), colour=cards.LOST)


def ticket_of(message: discord.Message) -> Ticket | None:
    """That of one of these replies, if it has a grid behind it."""
    for part in ui.LayoutView.from_message(message).walk_children():
        name, *arguments = (getattr(part, "custom_id", None) or "").split(":")
        if name == "grid":
            return Ticket.parse(arguments[0])
    return None


def grid_form(ticket: Ticket) -> Form:
    def field(label: str, hint: str, *, required: bool) -> ui.Label[Any]:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=label.lower(), style=discord.TextStyle.paragraph, required=required
        )
        return ui.Label(text=label, description=hint, component=box)

    return Form(
        "Solve a grid",
        press("typed-grid", ticket),
        field("Grid", "One row of letters on each line.", required=True),
        field("Words", "Leave it empty for the bundled English list.", required=False),
    )
