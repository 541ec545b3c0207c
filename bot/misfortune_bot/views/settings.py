"""The settings panel. Each control is named for the field of `Settings` that it changes."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import ButtonStyle, ChannelType

from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.prose import counted
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, Part, beside, button, channel_menu, menu, press

SPARE_LIVES = (0, 1, 2, 3, 5, 8)
WAITS = (5, 10, 30, 60)
POSTED_IN = (ChannelType.text, ChannelType.news)
PLAYED_IN = (*POSTED_IN, ChannelType.voice, ChannelType.forum)


def panel(settings: Settings, lists: Sequence[str]) -> Card:
    def choice(name: str, labels: Mapping[Any, str]) -> Part:
        options = {str(value): label for value, label in labels.items()}
        return menu("Choose", press("set", name), options, str(getattr(settings, name)))

    def switch(name: str, text: str) -> Part:
        on = getattr(settings, name)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        toggle = button("On" if on else "Off", press("set", name, "off" if on else "on"), style)
        return beside(text, toggle)

    announcing = filter(None, [settings.daily_channel])
    spare = {n: f"Spare lives: {n}" for n in SPARE_LIVES}
    waits = {n: f"Wait: {counted(n, 'second')}" for n in WAITS}
    return Card(
        "**Settings**\nEach change is saved at once. Games may start in:",
        channel_menu("Any channel", press("set", "channels"), PLAYED_IN, settings.channels, 25),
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
        channel_menu("No channel", press("set", "daily_channel"), POSTED_IN, announcing, 1),
        choice("daily_hour", {hour: f"At {hour:02}:00 UTC" for hour in range(24)}),
        colour=cards.PLAYING,
    )
