"""`hint`, `review` and `define`: what the bot can tell a player."""

from functools import partial

from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.games.match import Kind, Match
from misfortune.games.scores import unranked
from misfortune.hangman.game import Game
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune.moves import Act, Move
from misfortune.words.letters import bare
from misfortune_bot.cogs.feature import Context, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.jobs import games as jobs
from misfortune_bot.request import Ack, Request
from misfortune_bot.views.cards import Card
from misfortune_bot.views.meanings import definition
from misfortune_bot.views.review import hint_card, hint_question, review_card

REVIEW_SECONDS = 15


class Advice(GameFeature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def hint(self, ctx: Context) -> None:
        """Ask for the best letter"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            await self.pressed_hint(request, self.running(request))

    @on_press("hint", Ack.PUBLIC)
    async def pressed_hint(self, request: Request, game_id: int | str) -> None:
        match = await self.services.sessions.get(int(game_id))
        if match.kind is not Kind.CLASSIC:
            raise MisfortuneError("This kind of game has no hints.")
        if unranked(match) or match.game.cornered:
            await request.reply(await self._hint(request, match.id))
        else:
            await request.reply(hint_question(match.id))

    @on_press("hint anyway")
    async def confirm_hint(self, request: Request, game_id: str) -> None:
        await request.update(await self._hint(request, int(game_id)))

    async def _hint(self, request: Request, game_id: int) -> Card:
        card = Card("That game is over.")

        async def decide(match: Match[Game]) -> Move:
            nonlocal card
            job = partial(jobs.hint, match.game)
            hint = await request.slowly(self.services.workers.move(job, PERFECT_SECONDS))
            card = hint_card(hint)
            return Move(Act.HINT, request.user.id, hint.letter)

        await self.move(request, game_id, decide)
        return card

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def review(self, ctx: Context) -> None:
        """Go through this channel's last game, move by move"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            game_id = await self.services.games.last_ended(request.guild_id, request.channel.id)
            if game_id is None:
                raise MisfortuneError("No game has ended here yet. Finish one, then ask again.")
            await self.pressed_review(request, game_id)

    @on_press("own review", Ack.PRIVATE)
    async def private_review(self, request: Request, game_id: str) -> None:
        """A daily's would spoil it for the others."""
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

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def define(self, ctx: Context, *, word: str) -> None:
        """What a word means"""
        async with self.answering(ctx, Ack.PUBLIC) as request:
            await request.reply(definition(bare(word)))
