"""`duel`, and the buttons that accept, decline and repeat one."""

from functools import partial
from random import Random

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.games.duel import Duel
from misfortune.hangman.game import Game
from misfortune_bot.bundled import duel_position
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.duel import cards
from misfortune_bot.cogs.duel.queries import challenges_before, open_challenge
from misfortune_bot.feature import GameFeature, command
from misfortune_bot.locales import N_, Refusal, _
from misfortune_bot.sessions.loop import start_of
from misfortune_data.dailies import LIST


class DuelCog(GameFeature[Duel]):
    kind = Duel

    async def draw(self, match: Duel, audience: Audience) -> Card:
        if audience.viewer:
            return cards.side(match, audience)
        if not match.turns:
            earlier = await challenges_before(self.services.database, match)
            return cards.challenge(match, audience, ping=match.may_ping(earlier))
        earned = await self.services.games.earned(match.id) if match.over else {}
        return cards.board(match, audience, earned)

    @command(N_("Challenge someone to corner the same house in fewer misses"), usage="@friend")
    @app_commands.describe(member=N_("Whom to challenge"))
    @commands.guild_only()
    async def duel(self, request: Request, *, member: discord.Member) -> None:
        if member.bot:
            raise Refusal(_("Bots do not duel. Challenge a person."))
        self.services.names.note(request.place.guild_id, member)
        await self._challenge(request, member.id)

    @cards.REMATCH.handler
    async def rematch(self, request: Request, game_id: int) -> None:
        rival = (await self.game(game_id)).rematch(request.user.id)
        await self._challenge(request, rival, after=game_id)

    async def _challenge(self, request: Request, rival: int, after: int | None = None) -> None:
        """Two who challenge each other, as when both press Rematch, have agreed."""
        services, player = self.services, request.user.id
        waiting = partial(open_challenge, services.database, request.place.channel_id)
        if game_id := await waiting(rival, player):
            await self.move(request, game_id, Duel.sit_down)
            return
        if await waiting(player, rival):
            raise Refusal(_("Your challenge is waiting for their answer."))
        if after and not await services.games.follow_up(after):
            command = request.place.command("misfortune duel @friend")
            raise Refusal(
                _("That duel has had its rematch. For another, use {command}", command=command)
            )
        lexicon, opening = duel_position(Random())
        game = Game.begin(await services.lexicons.ready(lexicon), opening)
        await services.loop.start(request, Duel.offer(start_of(request, LIST), game, rival))

    @cards.OPEN.handler
    async def open(self, request: Request, game_id: int) -> None:
        await self.move(request, game_id, Duel.sit_down)
        await self.services.loop.show_own(request, game_id)

    @cards.DECLINE.handler
    async def decline(self, request: Request, game_id: int) -> None:
        await self.move(request, game_id, Duel.decline)
