"""`stats` and `top`."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.games.contest import placed
from misfortune.games.days import Period, date_of, day_of, monday_of, time_on
from misfortune_bot import clock
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.text import literal
from misfortune_bot.cogs.records import cards
from misfortune_bot.feature import Feature, Leaderboard, Ranking, command
from misfortune_bot.locales import N_, Refusal, _, listed
from misfortune_bot.media.charts import points_by_week

CHARTED_WEEKS = 8


class RecordsCog(Feature):
    async def cog_load(self) -> None:
        offered = {k: v for feature in self.features for k, v in feature.leaderboards().items()}
        periods = cards.PERIODS.items()
        self._boards = {
            str(period): Leaderboard(label, partial(self._ranking, period))
            for period, label in periods
        } | offered
        choices = [app_commands.Choice(name=v.label, value=k) for k, v in self._boards.items()]
        app_commands.choices(period=choices)(self.top.app_command)

    @command(N_("A player's record here"), Ack.PUBLIC, usage=N_("@friend"))
    @app_commands.describe(member=N_("Whose record. Leave it out for your own"))
    async def stats(self, request: Request, *, member: discord.Member = commands.Author) -> None:
        services, place, name = self.services, request.place, literal(member.display_name)
        place.require("attach_files")
        zone = (await services.settings.get(place.guild_id)).time_zone
        monday = monday_of(day_of(clock.now(), zone))
        mondays = [monday - 7 * back for back in reversed(range(CHARTED_WEEKS))]
        weeks = [(time_on(day, zone), time_on(day + 7, zone)) for day in mondays]
        stats = await services.scores.stats(place.guild_id, member.id, weeks)
        if not stats.games:
            await request.reply(Card(_("{player} has not finished a game here yet.", player=name)))
            return
        more = [await feature.record(place, member.id) for feature in self.features]
        points = dict(zip(map(date_of, mondays), stats.weekly_points, strict=True))
        chart = await self.heavy(request, partial(points_by_week, points))
        await request.reply(cards.record(name, stats, more, chart))

    @command(N_("This server's leaderboard"), Ack.PUBLIC)
    @app_commands.describe(period=N_("How far back to count. This week by default"))
    @commands.guild_only()
    async def top(self, request: Request, *, period: str = "week") -> None:
        labels = {board.label.lower(): name for name, board in self._boards.items()}
        if (name := labels.get(period.lower(), period.lower())) not in self._boards:
            raise Refusal(_("The leaderboards are {names}.", names=listed(self._boards)))
        await request.reply(await self._page(request, name, 0))

    @cards.TURN.handler
    async def turn_page(self, request: Request, name: str, page: int, _control: str) -> None:
        await request.update(await self._page(request, name, page))

    async def _page(self, request: Request, name: str, page: int) -> Card:
        audience, first = await self.services.boards.audience(request.place), page * cards.PAGE_SIZE
        ranking = await self._boards[name].rank(audience, slice(first, first + cards.PAGE_SIZE + 1))
        await self.services.names.look_up(
            request.place, [player for _n, player, _s in ranking.rows]
        )
        return cards.leaderboard(self._boards, name, page, ranking, audience)

    async def _ranking(self, period: Period, audience: Audience, page: slice) -> Ranking:
        zone = audience.settings.time_zone
        span = period.span(day_of(clock.now(), zone), zone)
        top = await self.services.scores.top(audience.place.guild_id, span, page.stop)
        ranked = placed(top, lambda each: each.result)[page]
        return Ranking([(place, each.player, cards.standing(each)) for place, each in ranked])
