"""`stats` and `top`."""

from functools import partial
from typing import cast, get_args

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune_bot import clock
from misfortune_bot.cogs.feature import Context, Feature, on_press
from misfortune_bot.jobs import games as jobs
from misfortune_bot.periods import Period, last_weeks, start_of
from misfortune_bot.request import Ack, Request
from misfortune_bot.views import records as views
from misfortune_bot.views.cards import Card

CHARTED_WEEKS = 8


class Recording(Feature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def stats(self, ctx: Context, *, member: discord.Member = commands.Author) -> None:
        """A player's record here"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            request.require("attach_files")
            weeks, workers = last_weeks(CHARTED_WEEKS, clock.now()), self.services.workers
            starts = [week.timestamp() for week in weeks]
            stats = await self.services.records.stats(request.guild_id, member.id, starts)
            if not stats.games:
                await request.reply(views.no_stats(member.id))
                return
            points = dict(zip(weeks, stats.weekly_points, strict=True))
            with workers.admit(request.user.id):
                chart = await request.slowly(workers.heavy(partial(jobs.chart_weeks, points)))
            await request.reply(views.stats_card(member.id, stats, chart))

    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.choices(
        period=[app_commands.Choice(name=v, value=k) for k, v in views.PERIODS.items()]
    )
    async def top(self, ctx: Context, *, period: str = "week") -> None:
        """This server's leaderboard"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            request.require_server()
            period = period.lower().removeprefix("this ").removesuffix(" time")
            if period not in get_args(Period):
                raise MisfortuneError("The leaderboards are week, month and all.")
            await request.reply(await self._page(request, cast(Period, period), 0))

    @on_press("top")
    async def turn_page(self, request: Request, period: Period, page: str, _button: str) -> None:
        await request.update(await self._page(request, period, int(page)))

    async def _page(self, request: Request, period: Period, page: int) -> Card:
        since, size = start_of(period, clock.now()).timestamp(), views.PAGE_SIZE
        # One more than a page, to learn whether there is a next.
        standings = await self.services.records.top(request.guild_id, since, page * size, size + 1)
        return views.leaderboard(period, page, standings)
