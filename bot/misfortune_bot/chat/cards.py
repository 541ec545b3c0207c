"""The pieces that every message is built from."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from misfortune_bot.media import MAX_ALT_TEXT

PLAYING, WON, LOST, RESTING = 0x8E6BD8, 0x3BA55D, 0xD9534F, 0x80848E

Part = ui.Item[Any]


class Card(ui.LayoutView):
    """A message: text and other parts in a coloured frame, or with no colour, bare."""

    def __init__(
        self,
        *parts: str | Part,
        colour: int | None = None,
        files: Mapping[str, bytes] | None = None,
        pings: Sequence[int] = (),
    ) -> None:
        super().__init__(timeout=None)
        self.pings = pings  # the members to notify, if it is a board and is posted anew
        self._uploads = files or {}
        items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part]
        for item in [ui.Container(*items, accent_colour=colour)] if colour else items:
            self.add_item(item)
        self.stop()  # Presses are routed by their ids, so discord.py need remember no card.

    def files(self) -> list[discord.File]:
        """Returns new ones for each send, since sending uses them up."""
        return [discord.File(io.BytesIO(data), name) for name, data in self._uploads.items()]

    def stamped(self, number: int) -> Self:
        """Marks the card with a number that Discord keeps and does not show."""
        self.children[0].id = 1000 + number  # clear of the ids that Discord gives out itself
        return self

    def without_links(self) -> Self:
        for part in self.walk_children():
            if isinstance(part, ui.TextDisplay):
                part.content = re.sub(r"\n?\[[^]]*\]\(<https:[^>]*>\)", "", part.content)
        return self


class Form(ui.Modal):
    """A pop-up form. What is entered goes to the handler of `press`, as `Request.fields`."""

    def __init__(self, title: str, press: str, *fields: Part) -> None:
        super().__init__(title=title, custom_id=press, timeout=None)
        for each in fields:
            self.add_item(each)
        self.stop()  # As with a card, discord.py need not remember it.


def field(name: str, label: str, hint: str | None = None, **options: Any) -> Part:
    """Returns a form's text box. The options are those of `ui.TextInput`."""
    return ui.Label(text=label, description=hint, component=ui.TextInput(custom_id=name, **options))


def button(
    label: str, press: str, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False
) -> Part:
    return ui.Button(label=label, custom_id=press, style=style, disabled=disabled)


def rows(buttons: Sequence[Part]) -> list[Part]:
    return [ui.ActionRow(*buttons[first : first + 5]) for first in range(0, len(buttons), 5)]


def menu(
    placeholder: str,
    press: str,
    labels: Mapping[str, str],
    chosen: str | None = None,
    *,
    most: int = 1,
) -> Part:
    """Returns a menu that offers each of the values in `labels`. A second line describes one."""
    options = []
    for value, text in labels.items():
        label, _, description = text.partition("\n")
        options.append(
            discord.SelectOption(
                label=label, value=value, description=description or None, default=value == chosen
            )
        )
    return ui.ActionRow(
        ui.Select(custom_id=press, placeholder=placeholder, options=options, max_values=most)
    )


def picture(name: str, alt_text: str, *, spoiler: bool = False) -> Part:
    """Shows one of the card's files."""
    address, alt_text = f"attachment://{name}", alt_text[:MAX_ALT_TEXT]
    return ui.MediaGallery(discord.MediaGalleryItem(address, description=alt_text, spoiler=spoiler))


def attachment(name: str, *, spoiler: bool = False) -> Part:
    """Offers one of the card's files."""
    return ui.File(f"attachment://{name}", spoiler=spoiler)
