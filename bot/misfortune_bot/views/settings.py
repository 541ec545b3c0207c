"""The settings panel. Each control is named for the field of `Settings` that it changes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import discord
from discord import ChannelType, ui

from misfortune.hangman.game import House
from misfortune.prose import counted
from misfortune.settings import Settings
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, button, menu, press

SPARE_LIVES = (0, 1, 2, 3, 5, 8)
WAITS = (5, 10, 30, 60)


def panel(settings: Settings, lists: Sequence[str]) -> Card:
    def choice(name: str, labels: Mapping[Any, str]) -> ui.ActionRow[Any]:
        options = {str(value): label for value, label in labels.items()}
        return menu("Choose", press("set", name), options, [str(getattr(settings, name))])

    def switch(name: str, text: str) -> ui.Section[Any]:
        on = getattr(settings, name)
        style = discord.ButtonStyle.success if on else discord.ButtonStyle.secondary
        toggle = button("On" if on else "Off", press("set", name, "off" if on else "on"), style)
        return ui.Section(text, accessory=toggle)

    spare = {n: f"Spare lives: {n}" for n in SPARE_LIVES}
    waits = {n: f"Wait: {counted(n, 'second')}" for n in WAITS}
    return Card(
        "**Settings**\nEach change is saved at once. Games may start in:",
        _channels("channels", "Any channel", settings.channels, most=25),
        "A new game has, unless its player chooses:",
        choice("house", {house: f"House: {house}" for house in House}),
        choice("list_name", {name: f"List: {name}" for name in lists}),
        choice("spare_lives", {None: "Spare lives: 1 for every 3 of par"} | spare),
        "Between one player's guesses:",
        choice("wait", {0: "No wait"} | waits),
        switch("replies_only", "Guess by buttons and replies only"),
        switch("plain", "Plain-text boards, for screen readers"),
        switch("bare_uploads", "Solve grids that come with no command"),
        "The daily is announced in:",
        _channels("daily_channel", "No channel", filter(None, [settings.daily_channel]), most=1),
        choice("daily_hour", {hour: f"At {hour:02}:00 UTC" for hour in range(24)}),
        colour=cards.PLAYING,
    )


def _channels(name: str, empty: str, chosen: Iterable[int], most: int) -> ui.ActionRow[Any]:
    types = [ChannelType.text, ChannelType.news]
    if most > 1:  # games can be played where nothing can be announced
        types += [ChannelType.voice, ChannelType.forum]
    return ui.ActionRow(
        ui.ChannelSelect(
            custom_id=press("set", name),
            placeholder=empty,
            channel_types=types,
            default_values=[discord.Object(channel_id) for channel_id in chosen],
            min_values=0,
            max_values=most,
        )
    )
