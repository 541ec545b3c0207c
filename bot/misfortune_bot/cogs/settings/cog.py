"""`settings`, and the panel's controls."""

import asyncio
from typing import Any

from discord.ext import commands

from misfortune.vocab.language import PLAYABLE
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.settings import cards
from misfortune_bot.cogs.settings.zones import find_zones
from misfortune_bot.feature import Feature, command
from misfortune_bot.locales import N_, Refusal, _, catalogue, speaking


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
            value = switch == ("on",) if switch else _chosen(name, request.values)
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


def _chosen(name: str, values: list[str]) -> Any:
    """Returns what a menu's choice stands for. No list or time zone is named by a number."""
    if name == "channels":
        return tuple(map(int, values))
    value = next(iter(values), "None")
    return int(value) if value.isdecimal() else {"None": None}.get(value, value)
