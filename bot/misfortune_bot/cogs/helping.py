"""`help` and `forget`."""

from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune_bot.cogs.feature import Context, Feature, on_press
from misfortune_bot.request import Request
from misfortune_bot.views import manual
from misfortune_bot.views.cards import Card


class Helping(Feature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def help(self, ctx: Context) -> None:
        """How to play"""
        async with self.answering(ctx) as request:
            await request.reply(manual.front_page(self.services.look(request.guild_id)))

    @on_press("help")
    async def topic(self, request: Request, topic: str) -> None:
        await request.reply(manual.page(topic, self.services.look(request.guild_id)))

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def forget(self, ctx: Context) -> None:
        """Erase all that I have stored about you"""
        async with self.answering(ctx) as request:
            await request.reply(manual.forget_question(request.user.id))

    @on_press("forget")
    async def confirm_forget(self, request: Request, player_id: str) -> None:
        if request.user.id != int(player_id):
            raise MisfortuneError("That question was for someone else.")
        await self.services.privacy.forget(request.user.id)
        await self.services.sessions.reload()
        await request.update(Card("Done. I have nothing stored about you now."))
