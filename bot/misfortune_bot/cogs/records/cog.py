"""`stats` and `top`."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.games.daily import day_of
from misfortune_bot import clock
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.text import literal
from misfortune_bot.cogs.records import cards, jobs
from misfortune_bot.cogs.records.periods import Period, last_weeks
from misfortune_bot.cogs.records.queries import Records
from misfortune_bot.feature import Feature, command
from misfortune_bot.locales import N_, Refusal, _

CHARTED_WEEKS = 8


class RecordsCog(Feature):
    async def cog_load(self) -> None:
        self._records = Records(self.services.database)

    @command(N_("A player's record here"), Ack.PUBLIC, usage=N_("@friend"))
    @app_commands.describe(member=N_("Whose record. Leave it out for your own"))
    async def stats(self, request: Request, *, member: discord.Member = commands.Author) -> None:
        request.place.require("attach_files")
        weeks, workers = last_weeks(CHARTED_WEEKS, clock.now()), self.services.workers
        starts = [week.timestamp() for week in weeks]
        stats = await self._records.stats(request.place.guild_id, member.id, starts)
        if not stats.games:
            await request.reply(cards.no_stats(literal(member.display_name)))
            return
        streak = await self.services.dailies.streak(member.id, day_of(clock.now()))
        points = dict(zip(weeks, stats.weekly_points, strict=True))
        with workers.admit(request.user.id):
            chart = await request.slowly(workers.heavy(partial(jobs.chart, points)))
        await request.reply(cards.record(literal(member.display_name), stats, streak, chart))

    @command(N_("This server's leaderboard"), Ack.PUBLIC)
    @app_commands.describe(period=N_("How far back to count. This week by default"))
    @app_commands.choices(
        period=[app_commands.Choice(name=v, value=k.value) for k, v in cards.PERIODS.items()]
    )
    @commands.guild_only()
    async def top(self, request: Request, *, period: str = "week") -> None:
        period = period.lower().removeprefix("this ").removesuffix(" time")
        if period not in list(Period):
            raise Refusal(_("The leaderboards are week, month, all and daily."))
        await request.reply(await self._page(request, Period(period), 0))

    @cards.TURN.handler
    async def turn_page(self, request: Request, period: Period, page: int, _control: str) -> None:
        await request.update(await self._page(request, period, page))

    async def _page(self, request: Request, period: Period, page: int) -> Card:
        services, place = self.services, request.place
        first, name = page * cards.PAGE_SIZE, services.names.here(place)
        count = cards.PAGE_SIZE + 1  # The one more tells whether there is a next page.
        if period is Period.DAILY:
            day = day_of(clock.now())
            results = await services.dailies.results(place.guild_id, day, request.language)
            results = results[first : first + count]
            players = [each.player for each in results]
            await services.names.look_up(place, players)
            streaks = await services.dailies.streaks(players, day)
            places = [cards.daily_place(each, streaks, name) for each in results]
        else:
            since = period.start(clock.now()).timestamp()
            standings = await self._records.top(place.guild_id, since, first, count)
            await services.names.look_up(place, [each.player for each in standings])
            places = [cards.place(each, name) for each in standings]
        return cards.leaderboard(period, page, places, request.language)
