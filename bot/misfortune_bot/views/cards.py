"""The pieces that every message is built from."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import discord
from discord import ui

from misfortune.settings import Settings

PLAYING = discord.Colour(0x8E6BD8)
WON = discord.Colour(0x3BA55D)
LOST = discord.Colour(0xD9534F)
RESTING = discord.Colour(0x80848E)
_BUTTON = discord.ComponentType.button.value


@dataclass(frozen=True)
class Look:
    """What the bot's messages depend on, in one channel."""

    prefix: str
    reads_chat: bool
    settings: Settings

    def heading(self, emoji: str, text: str) -> str:
        return f"**{text}**" if self.settings.plain else f"**{emoji} {text}**"

    def command(self, words: str) -> str:
        """A command as it can be given here, such as `!misfortune 5`."""
        if self.reads_chat:
            return f"{self.prefix}{words}"
        return "/" + re.sub(r"^misfortune \d.*", "misfortune play", words)


class Card(ui.LayoutView):
    """A message: text and components in a coloured frame, or with no colour, bare.

    It keeps only their JSON. As children they would point back at it, and so every board
    would stay in memory until the garbage collector came round.
    """

    def __init__(
        self,
        *parts: str | ui.Item[Any],
        colour: discord.Colour | None = None,
        files: Mapping[str, bytes] | None = None,
    ) -> None:
        super().__init__(timeout=None)
        self._files = files or {}
        items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part]
        self._json = [item.to_component_dict() for item in items]
        if colour:
            frame = ui.Container[Any](accent_colour=colour).to_component_dict()
            self._json = [frame | {"components": self._json}]

    def to_components(self) -> list[dict[str, Any]]:
        return self._json

    def has_components_v2(self) -> bool:
        return True

    def files(self) -> list[discord.File]:
        """New ones for each send, since sending uses them up."""
        return [discord.File(io.BytesIO(data), name) for name, data in self._files.items()]

    def stamped(self, number: int) -> Self:
        """Marks the card with a number that Discord keeps and does not show."""
        self._json[0]["id"] = 1000 + number  # clear of the ids that Discord gives out itself
        return self

    def is_shown_by(self, message: Mapping[str, Any]) -> bool:
        """Of a message as Discord sends it."""
        return bool(message["components"][0].get("id") == self._json[0]["id"])

    def is_dispatchable(self) -> bool:
        return False  # presses are routed by name, so discord.py need remember no card


class _Button(ui.Button[Any]):
    """Only the JSON of one. A board has 28, and discord.py's own take longer than the guess."""

    def __init__(self, json: dict[str, Any]) -> None:
        ui.Item.__init__(self)  # type: ignore[no-untyped-call]
        self._json = json

    def to_component_dict(self) -> Any:
        return self._json


class _Row(ui.ActionRow[Any]):
    def __init__(self, buttons: Sequence[ui.Button[Any]]) -> None:
        super().__init__()
        self._buttons = [each.to_component_dict() for each in buttons]

    def to_component_dict(self) -> dict[str, Any]:
        return super().to_component_dict() | {"components": self._buttons}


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
    label: str,
    press: str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    *,
    disabled: bool = False,
) -> ui.Button[Any]:
    looks = {"label": label, "style": style.value, "disabled": disabled}
    return _Button({"type": _BUTTON, "custom_id": press, **looks})


def menu(
    placeholder: str,
    press: str,
    options: Mapping[str, str],
    chosen: Iterable[str] = (),
    *,
    least: int = 1,
    most: int = 1,
) -> ui.ActionRow[Any]:
    """A row with a menu of values and their labels."""
    chosen = set(chosen)
    choices = [
        discord.SelectOption(label=label, value=value, default=value in chosen)
        for value, label in options.items()
    ]
    return ui.ActionRow(
        ui.Select(
            custom_id=press,
            placeholder=placeholder,
            options=choices,
            min_values=least,
            max_values=most,
        )
    )


def rows(buttons: Sequence[ui.Button[Any]]) -> list[ui.ActionRow[Any]]:
    return [_Row(buttons[first : first + 5]) for first in range(0, len(buttons), 5)]


def picture(name: str, alt_text: str) -> ui.MediaGallery[Any]:
    """Shows one of the card's files."""
    item = discord.MediaGalleryItem(f"attachment://{name}", description=alt_text[:256])
    return ui.MediaGallery(item)


def lines(*texts: str) -> str:
    """Those that are not empty, each on a line."""
    return "\n".join(filter(None, texts))


def literal(text: str) -> str:
    """Text that Discord shows as it is: no markdown, mention, emoji code or link comes of it."""
    text = discord.utils.escape_markdown(text, ignore_links=False)
    return re.sub(r"[<@]|:(?=\S)", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def name(player: int) -> str:
    """Discord shows a mention as the current nickname, so none is stored. It pings nobody."""
    return f"<@{player}>" if player > 0 else "Someone"
