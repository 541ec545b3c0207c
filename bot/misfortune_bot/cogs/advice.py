"""`hint` and `review`: what the solver can tell a player."""

from functools import partial
from typing import Any

from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.hangman.game import Game
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune.match import Match
from misfortune.moves import Act, Move
from misfortune_bot import jobs
from misfortune_bot.cogs.feature import Context, Feature, on_press
from misfortune_bot.request import Ack, Request
from misfortune_bot.views.review import hint_card, review_card

REVIEW_SECONDS = 8


class Advice(Feature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def hint(self, ctx: Context) -> None:
        """Ask for the best letter"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            await self.pressed_hint(request, self.running(request))

    @on_press("hint", Ack.PUBLIC)
    async def pressed_hint(self, request: Request, game_id: int | str) -> None:
        hints = []

        async def decide(match: Match[Any]) -> Move:
            if not isinstance(match.game, Game):
                raise MisfortuneError("This kind of game has no hints.")
            job = partial(jobs.hint, match.game)
            hints.append(await request.slowly(self.services.workers.move(job, PERFECT_SECONDS)))
            return Move(Act.HINT, request.user.id, hints[0].letter)

        if await self.move(request, int(game_id), decide):
            await request.reply(hint_card(hints[0]))

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def review(self, ctx: Context) -> None:
        """Go through this channel's last game, move by move"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            game_id = await self.services.games.last_ended(request.guild_id, request.channel.id)
            if game_id is None:
                raise MisfortuneError("No game has ended here yet. Finish one, then ask again.")
            await self.pressed_review(request, game_id)

    @on_press("review", Ack.PUBLIC)
    async def pressed_review(self, request: Request, game_id: int | str) -> None:
        request.require("attach_files")
        game = (await self.services.sessions.get(int(game_id))).game
        workers = self.services.workers
        with workers.admit(request.user.id):
            job = workers.heavy(partial(jobs.reviewed, game), REVIEW_SECONDS)
            steps, chart = await request.slowly(job)
        await request.reply(review_card(game, steps, chart))
