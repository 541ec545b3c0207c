"""The pieces that every message is built from.

They are Discord's own JSON. A board has forty, and as discord.py's objects they would take
longer to build and to collect than the guess does to play.
"""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import discord
from discord import ButtonStyle, ChannelType, ComponentType, ui

PLAYING, WON, LOST, RESTING = 0x8E6BD8, 0x3BA55D, 0xD9534F, 0x80848E

Part = dict[str, Any]


class Card(ui.LayoutView):
    """A message: text and other parts in a coloured frame, or with no colour, bare."""

    def __init__(
        self,
        *parts: str | Part,
        colour: int | None = None,
        files: Mapping[str, bytes] | None = None,
    ) -> None:
        super().__init__(timeout=None)
        self._files = files or {}
        self._parts = [_text(part) if isinstance(part, str) else part for part in parts if part]
        if colour:
            frame = _part(ComponentType.container, accent_color=colour, components=self._parts)
            self._parts = [frame]

    def to_components(self) -> list[Part]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True

    def files(self) -> list[discord.File]:
        """New ones for each send, since sending uses them up."""
        return [discord.File(io.BytesIO(data), name) for name, data in self._files.items()]

    def stamped(self, number: int) -> Self:
        """Marks the card with a number that Discord keeps and does not show."""
        self._parts[0]["id"] = 1000 + number  # clear of the ids that Discord gives out itself
        return self

    def is_shown_by(self, message: Mapping[str, Any]) -> bool:
        """Of a message as Discord sends it."""
        return bool(message["components"][0].get("id") == self._parts[0]["id"])

    def is_dispatchable(self) -> bool:
        return False  # presses are routed by name, so discord.py need remember no card


class Form(ui.Modal):
    """A pop-up form. What is entered goes to the handler of `press`, as `Request.fields`."""

    def __init__(self, title: str, press: str, *fields: ui.Label[Any]) -> None:
        super().__init__(title=title, custom_id=press, timeout=None)
        for field in fields:
            self.add_item(field)
        self.stop()  # as with a card, discord.py need not remember it


def press(name: str, *arguments: object) -> str:
    """The id that sends a component to the handler marked `@on_press(name)`."""
    return ":".join(map(str, (name, *arguments)))


def button(
    label: str, press: str, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False
) -> Part:
    return _part(
        ComponentType.button, label=label, custom_id=press, style=style.value, disabled=disabled
    )


def rows(buttons: Sequence[Part]) -> list[Part]:
    return [_row(*buttons[first : first + 5]) for first in range(0, len(buttons), 5)]


def beside(text: str, button: Part) -> Part:
    return _part(ComponentType.section, components=[_text(text)], accessory=button)


def menu(
    placeholder: str,
    press: str,
    options: Mapping[str, str],
    chosen: str | None = None,
    *,
    most: int = 1,
) -> Part:
    """Of values and their labels."""
    choices = [{"value": v, "label": label, "default": v == chosen} for v, label in options.items()]
    return _menu(ComponentType.select, placeholder, press, options=choices, max_values=most)


def channel_menu(
    placeholder: str, press: str, types: Iterable[ChannelType], chosen: Iterable[int], most: int
) -> Part:
    return _menu(
        ComponentType.channel_select,
        placeholder,
        press,
        channel_types=[each.value for each in types],
        default_values=[{"id": str(channel_id), "type": "channel"} for channel_id in chosen],
        min_values=0,
        max_values=most,
    )


def picture(name: str, alt_text: str) -> Part:
    """Shows one of the card's files."""
    item = {"media": {"url": f"attachment://{name}"}, "description": alt_text[:256]}
    return _part(ComponentType.media_gallery, items=[item])


def attachment(name: str) -> Part:
    """Offers one of the card's files."""
    return _part(ComponentType.file, file={"url": f"attachment://{name}"})


def _menu(kind: ComponentType, placeholder: str, press: str, **fields: Any) -> Part:
    return _row(_part(kind, placeholder=placeholder, custom_id=press, **fields))


def _row(*parts: Part) -> Part:
    return _part(ComponentType.action_row, components=list(parts))


def _text(content: str) -> Part:
    return _part(ComponentType.text_display, content=content)


def _part(kind: ComponentType, **fields: Any) -> Part:
    return {"type": kind.value, **fields}
