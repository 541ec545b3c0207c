"""`reverse`: the player thinks of a word, and the bot guesses."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.games.match import Kind, Match
from misfortune.games.reverse import Reverse
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune.moves import Act, Move
from misfortune_bot.cogs.feature import Context, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.jobs import games as jobs
from misfortune_bot.request import Request

LIST = "full"  # the one most likely to have the player's word


class Reversing(GameFeature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(length="Letters in your word")
    async def reverse(self, ctx: Context, length: int) -> None:
        """Think of a word, cheat if you like, and I will guess it"""
        async with self.answering(ctx) as request:
            lexicon, par = await self.services.library.take(request.guild_id, LIST, length)
            job = partial(jobs.deal_reverse, lexicon, par)
            game = await request.slowly(self.services.workers.move(job, PERFECT_SECONDS))
            await self.start(request, Kind.REVERSE, LIST, game)

    @on_press("answer")
    async def answer(self, request: Request, game_id: str, question: str, _from: str) -> None:
        shown = sum(1 << int(position) for position in request.values)

        async def respond(reverse: Reverse) -> Move:
            job = partial(jobs.answer_reverse, reverse, shown)
            return await request.slowly(self.services.workers.move(job, PERFECT_SECONDS))

        await self._respond(request, game_id, question, respond)

    @on_press("back")
    async def take_back(self, request: Request, game_id: str, question: str) -> None:
        async def respond(_reverse: Reverse) -> Move:
            return Move(Act.TAKE_BACK)

        await self._respond(request, game_id, question, respond)

    async def _respond(
        self,
        request: Request,
        game_id: str,
        question: str,
        respond: Callable[[Reverse], Awaitable[Move]],
    ) -> None:
        async def decide(match: Match[Reverse]) -> Move | None:
            if request.user.id != match.starter_id:
                raise MisfortuneError("Only the player who is thinking of the word can answer.")
            if int(question) != match.game.question:
                return None  # a double tap must not answer the next letter too
            return replace(await respond(match.game), player=request.user.id)

        await self.move(request, int(game_id), decide)
