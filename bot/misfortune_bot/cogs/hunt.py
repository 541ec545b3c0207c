"""`hunt`: three minutes to find words in a grid. They come in as any guess does."""

from discord.ext import commands

from misfortune.games.match import Kind
from misfortune_bot.cogs.feature import Context, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.jobs import games as jobs
from misfortune_bot.request import Request


class Hunting(GameFeature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def hunt(self, ctx: Context) -> None:
        """Race to find words in a grid, for three minutes"""
        async with self.answering(ctx) as request:
            await self.begin(request)

    @on_press("hunt")
    async def begin(self, request: Request) -> None:
        request.require("attach_files")
        with self.services.workers.admit(request.user.id):
            game = await request.slowly(self.services.workers.heavy(jobs.deal_hunt))
        await self.start(request, Kind.HUNT, "grid", game)
