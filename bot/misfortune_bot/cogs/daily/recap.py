"""The morning recap, which announces the daily, tells of yesterday's, and ends each week."""

import asyncio
from collections import Counter
from functools import partial

import discord
from aiolimiter import AsyncLimiter
from discord.ext import tasks

from misfortune.games.daily import Moment, crowns, next_recap, streak
from misfortune.games.days import Period, date_of
from misfortune.games.match import HOUR, MINUTE
from misfortune.hangman.game import Game
from misfortune_bot import clock
from misfortune_bot.bundled import daily_position
from misfortune_bot.chat.delivery import is_refusal, retry
from misfortune_bot.chat.place import Audience, Place
from misfortune_bot.cogs.daily import cards
from misfortune_bot.cogs.daily.queries import Dailies
from misfortune_bot.feature import Feature
from misfortune_bot.locales import catalogue, speaking

FOLLOWED = 200  # of yesterday's players, whose streaks are looked at
QUERIES_A_MINUTE = 50  # for names; a burst can double it, and the gateway takes 120
TRY_AGAIN = MINUTE  # longer than all the tries at one post


class RecapCog(Feature):
    async def cog_load(self) -> None:
        self._dailies = Dailies(self.services.database)
        self._queries = AsyncLimiter(QUERIES_A_MINUTE)

    @tasks.loop(seconds=10)
    async def announce(self) -> None:
        """One recap at a time queues for a call, so a board never waits behind more than one."""
        async with self.chore("The recaps"):
            services = self.services
            for server in await services.settings.due("announce_at", services.shards, clock.now()):
                async with self.chore(f"The recap of server {server.id}"):
                    await self._send_if_due(server.id, server.announced_day)

    async def _send_if_due(self, guild_id: int, last_day: int | None) -> None:
        servers = self.services.settings
        settings, now = await servers.get(guild_id), clock.now()
        day, at = next_recap(settings, last_day, now)
        # A retry is booked first, so a database that cannot note a recap lets none go out.
        then = settings.daily_channel and (at if now < at else now + TRY_AGAIN)
        await servers.schedule(guild_id, settings, announce_at=then)
        if settings.daily_channel and at <= now:
            place = Place(self.bot, guild_id, settings.daily_channel)
            audience = await self.services.boards.audience(place)
            recap = await self._gather(audience, day, last_day)
            await self.services.pacer.reserve(place.channel_id)
            self.start_chore(f"Posting in server {guild_id}", partial(self._post, audience, recap))

    async def _post(self, audience: Audience, recap: cards.Recap) -> None:
        place, role, names = audience.place, audience.settings.daily_role, self.services.names
        if self._queries.has_capacity():
            await self._learn_names(place, recap)
        with speaking(catalogue(audience.language)):
            card = cards.recap(recap, audience, names.unknown(place, recap.players))
        pings = discord.AllowedMentions(roles=[discord.Object(role)] if role else [])
        # With the same nonce, a second try gets the first one's message, even after a restart.
        nonce = f"{recap.day:x}-{place.guild_id:x}"
        try:
            await retry(lambda: place.channel.send(view=card, nonce=nonce, allowed_mentions=pings))
        except discord.HTTPException as error:
            if is_refusal(error):  # Discord bans bots that keep asking.
                await self._dailies.note_recap(place.guild_id, recap.day)
            raise
        await self._dailies.note_recap(place.guild_id, recap.day)

    @tasks.loop(minutes=20)
    async def prepare(self) -> None:
        """Gets the names for the next hour's recaps, since the gateway gives only a few at once."""
        async with self.chore("Preparing the recaps"):
            services, now = self.services, clock.now()
            for server in await services.settings.due("announce_at", services.shards, now + HOUR):
                audience = await services.boards.audience(Place(self.bot, server.id, 0))
                day, at = next_recap(audience.settings, server.announced_day, now)
                if audience.settings.daily_channel and clock.now() < at <= now + HOUR:
                    recap = await self._gather(audience, day, server.announced_day)
                    await self._learn_names(audience.place, recap)

    async def _learn_names(self, place: Place, recap: cards.Recap) -> None:
        if self.services.names.unknown(place, recap.players):
            await self._queries.acquire()
            await self.services.names.look_up(place, recap.players)

    async def _gather(self, audience: Audience, day: int, last_day: int | None) -> cards.Recap:
        dailies, guild_id, language = self._dailies, audience.place.guild_id, audience.language
        now = Moment(day, audience.settings.time_zone, clock.now())
        results = await dailies.results(guild_id, day - 1, language)
        tries = await dailies.tries([each.player for each in results[:FOLLOWED]], day)
        waiting = {p: each for p, each in tries.items() if all(t.begun.day < day for t in each)}
        streaks = Counter({player: streak(each, now) for player, each in waiting.items()})
        week = []
        if crowns(day, last_day):
            span = Period.LAST.span(day, now.zone)
            week = await self.services.scores.top(guild_id, span, FOLLOWED)
        return cards.Recap(
            day,
            Game.begin(*await asyncio.to_thread(daily_position, date_of(day - 1), language)),
            results,
            {player: days for player, days in streaks.most_common(cards.NAMED) if days > 1},
            await dailies.server_streak(guild_id, now),
            [each for each in week if each.points and each.result == week[0].result],
        )
