"""The morning recap, which announces the daily."""

import asyncio

import discord
from discord.ext import tasks

from misfortune.games.daily import announced_at, date_of, day_of
from misfortune.games.settings import Settings
from misfortune.hangman.game import Game
from misfortune_bot import clock
from misfortune_bot.bundled import daily_position
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import PASSING_FAULTS, retry
from misfortune_bot.chat.place import Place
from misfortune_bot.cogs.daily import cards
from misfortune_bot.feature import Feature
from misfortune_bot.locales import catalogue, speaking

FOLLOWED = 200  # of yesterday's players, whose streaks are looked at


class RecapCog(Feature):
    @tasks.loop(seconds=30)
    async def announce(self) -> None:
        async with self.chore("Announcing the daily"):
            due = await self.services.dailies.to_announce(self.services.shards, clock.now())
            for guild_id, last_day in due.items():
                async with self.chore(f"Announcing the daily in server {guild_id}"):
                    await self._attend(guild_id, last_day)

    async def _attend(self, guild_id: int, last_day: int | None) -> None:
        services, dailies, now = self.services, self.services.dailies, clock.now()
        settings, language = await services.settings.get(guild_id), services.languages.of(guild_id)
        day = day_of(now)
        today, tomorrow = announced_at(settings, day), announced_at(settings, day + 1)
        if now < today or last_day == day:
            await dailies.note_announced(guild_id, last_day, tomorrow if last_day == day else today)
            return
        if await dailies.still_open(guild_id, day - 1, language, now):
            return  # The recap would spoil it. That is over within the hour.
        assert settings.daily_channel is not None
        place = Place(self.bot, guild_id, settings.daily_channel)
        with speaking(catalogue(language)):
            card = await self._recap(place, day)
        # It is noted first: a crash may then cost one announcement, but can never repeat it.
        await dailies.note_announced(guild_id, day, tomorrow)
        try:
            nonce, pings = f"{day:x}-{guild_id:x}", _pings(settings)
            await retry(lambda: place.channel.send(view=card, nonce=nonce, allowed_mentions=pings))
        except PASSING_FAULTS:
            await dailies.note_announced(guild_id, last_day, today)
            raise

    async def _recap(self, place: Place, day: int) -> Card:
        dailies, audience = self.services.dailies, await self.services.boards.audience(place)
        language = audience.language
        results = await dailies.results(place.guild_id, day - 1, language)
        played = {each.player for each in await dailies.results(place.guild_id, day, language)}
        waiting = [each.player for each in results[:FOLLOWED] if each.player not in played]
        streaks = await dailies.streaks(waiting, day)
        await self.services.names.look_up(place, [each.player for each in results])
        game = Game.begin(*await asyncio.to_thread(daily_position, date_of(day - 1), language))
        return cards.recap(day, game, audience, results, streaks)


def _pings(settings: Settings) -> discord.AllowedMentions:
    roles = [discord.Object(settings.daily_role)] if settings.daily_role else []
    return discord.AllowedMentions(everyone=False, users=False, roles=roles)
