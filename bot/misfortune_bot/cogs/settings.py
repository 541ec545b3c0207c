"""`settings`: the panel for members with Manage Server."""

from collections.abc import Callable
from typing import Any

from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.hangman.game import House
from misfortune_bot.cogs.feature import Context, Feature, on_press
from misfortune_bot.request import Request
from misfortune_bot.views.cards import Card
from misfortune_bot.views.settings import panel

MENUS: dict[str, Callable[[list[str]], Any]] = {
    "channels": lambda chosen: tuple(map(int, chosen)),
    "house": lambda chosen: House(chosen[0]),
    "list_name": lambda chosen: chosen[0],
    "spare_lives": lambda chosen: _number(chosen[0]),
    "wait": lambda chosen: int(chosen[0]),
    "daily_channel": lambda chosen: int(chosen[0]) if chosen else None,
    "daily_hour": lambda chosen: int(chosen[0]),
}


class Configuring(Feature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def settings(self, ctx: Context) -> None:
        """Choose how this server plays"""
        async with self.answering(ctx) as request:
            request.require_manager()
            await request.reply(await self._panel(request))

    @on_press("set")
    async def change(self, request: Request, name: str, switch: str = "") -> None:
        request.require_manager()
        value = switch == "on" if switch else MENUS[name](request.values)
        if name == "list_name" and value not in await self.services.library.names(request.guild_id):
            raise MisfortuneError("That list has been removed.")
        await self.services.guilds.change(request.guild_id, **{name: value})
        await request.update(await self._panel(request))

    async def _panel(self, request: Request) -> Card:
        settings = await self.services.guilds.settings(request.guild_id)
        return panel(settings, await self.services.library.names(request.guild_id))


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None
