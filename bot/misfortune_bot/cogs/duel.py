"""`duel`: two players, one position."""

from random import Random

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.games.duel import Duel
from misfortune.games.match import Kind, Match
from misfortune.hangman.game import Game
from misfortune.moves import Move
from misfortune_bot import solving
from misfortune_bot.cogs.feature import Context, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.request import Ack, Request
from misfortune_data.dailies import LIST


class Duelling(GameFeature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(member="Whom to challenge")
    async def duel(self, ctx: Context, *, member: discord.Member) -> None:
        """Challenge someone to corner the same house in fewer misses"""
        async with self.answering(ctx) as request:
            request.require_server()
            if member.bot:
                raise MisfortuneError("Bots do not duel. Challenge a person.")
            await self._challenge(request, member.id)

    @on_press("rematch")
    async def rematch(self, request: Request, game_id: str) -> None:
        match: Match[Duel] = await self.services.sessions.get(int(game_id))
        await self._challenge(request, match.game.rematch(request.user.id))

    async def _challenge(self, request: Request, rival: int) -> None:
        """Two who challenge each other, as when both press Rematch, have agreed."""
        games, channel_id, player = self.services.games, request.channel.id, request.user.id
        if game_id := await games.open_challenge(channel_id, rival, player):
            await self._sit_down(request, game_id)
            return
        if await games.open_challenge(channel_id, player, rival):
            raise MisfortuneError("Your challenge is waiting for their answer.")
        lexicon, opening = solving.duel_position(Random())
        game = Game.begin(await self.services.lexicons.ready(lexicon), opening)
        await self.start(request, Kind.DUEL, LIST, Duel.offer(game, request.user.id, rival))

    @on_press("duel", Ack.PRIVATE)
    async def open(self, request: Request, game_id: str) -> None:
        """The rival's first press accepts."""
        await self._sit_down(request, int(game_id))
        await request.reply(await self.own_board(request, int(game_id)))

    async def _sit_down(self, request: Request, game_id: int) -> None:
        async def decide(match: Match[Duel]) -> Move | None:
            return match.game.sit_down(request.user.id)

        await self.move(request, game_id, decide)

    @on_press("decline")
    async def decline(self, request: Request, game_id: str) -> None:
        async def decide(match: Match[Duel]) -> Move | None:
            return match.game.decline(request.user.id)

        await self.move(request, int(game_id), decide)
