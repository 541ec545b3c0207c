"""`settings`, and the panel's controls."""

import asyncio
from collections.abc import Callable
from typing import Any

from discord.ext import commands

from misfortune.hangman.game import House
from misfortune.vocab.language import PLAYABLE
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.settings import cards
from misfortune_bot.cogs.settings.zones import find_zones
from misfortune_bot.feature import Feature, command
from misfortune_bot.locales import N_, Refusal, _, catalogue, speaking

MENUS: dict[str, Callable[[list[str]], Any]] = {
    "channels": lambda chosen: tuple(map(int, chosen)),
    "house": lambda chosen: House(chosen[0]),
    "list_name": lambda chosen: chosen[0],
    "spare_lives": lambda chosen: int(chosen[0]) if chosen[0].isdecimal() else None,
    "time_zone": lambda chosen: chosen[0],
    "wait": lambda chosen: int(chosen[0]),
    "daily_channel": lambda chosen: int(chosen[0]) if chosen else None,
    "daily_role": lambda chosen: int(chosen[0]) if chosen else None,
    "daily_hour": lambda chosen: int(chosen[0]),
}


class SettingsCog(Feature):
    @command(N_("Choose how this server plays"))
    @commands.has_permissions(manage_guild=True)
    async def settings(self, request: Request) -> None:
        await request.reply(await self._panel(request))

    @cards.SET.handler
    async def change(self, request: Request, name: str, *switch: str) -> None:
        guild_id = request.place.guild_id
        request.require_manager()  # Anyone can press a typed command's panel.
        if name == "language":
            request.language = PLAYABLE[request.values[0]]
            await self.services.languages.choose(guild_id, request.language)
        else:
            value = switch == ("on",) if switch else MENUS[name](request.values)
            if name == "list_name" and value not in await self.services.library.names(guild_id):
                raise Refusal(_("That list has been removed."))
            if name == "daily_channel" and value and Place(self.bot, guild_id, value).missing():
                raise Refusal(_("I cannot post in that channel. Let me in, or choose another."))
            await self.services.settings.change(guild_id, **{name: value})
        await request.update(await self._panel(request))

    @cards.ZONE.handler
    async def ask_for_zone(self, request: Request) -> None:
        request.require_manager()
        await request.ask(cards.zone_form())

    @cards.SENT_ZONE.handler
    async def sent_zone(self, request: Request) -> None:
        request.require_manager()
        zones = await asyncio.to_thread(find_zones, request.fields["place"])
        if len(zones) > 1:
            await request.update(cards.zone_question(zones))
            return
        await self.services.settings.change(request.place.guild_id, time_zone=zones[0])
        await request.update(await self._panel(request))

    async def _panel(self, request: Request) -> Card:
        place = request.place
        settings = await self.services.settings.get(place.guild_id)
        lists = await self.services.library.names(place.guild_id)
        with speaking(catalogue(request.reply_language)):  # It may just have changed.
            return cards.panel(settings, request.language, lists, place)
