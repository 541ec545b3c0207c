"""`duel`, and the buttons that accept, decline and repeat one."""

import asyncio
from contextlib import nullcontext
from functools import partial
from random import Random
from typing import ClassVar

import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands
from sqlalchemy import select

from misfortune.games import duel as rules
from misfortune.games.duel import PING_WINDOW, Duel
from misfortune.hangman.game import Game
from misfortune_bot import clock
from misfortune_bot.bundled import PUZZLE_LIST, duel_position
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.duel import cards
from misfortune_bot.cogs.hangman.board import GIVE_UP
from misfortune_bot.feature import GameFeature, command
from misfortune_bot.locales import N_, Refusal, _
from misfortune_bot.sessions.loop import start_of
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games

PINGS_REMEMBERED = 2000


class DuelCog(GameFeature[Duel]):
    kind = Duel
    stop_question = GIVE_UP
    sentences: ClassVar = {
        rules.DuelTakesTwo: N_("A duel takes two. Challenge someone else."),
        rules.NotInDuel: N_("That is for the two who are in this duel."),
        rules.NotYoursToAccept: N_("It is for the other player to accept."),
        rules.RivalForgotten: N_("I no longer know who that was. Challenge them by name."),
    }

    async def cog_load(self) -> None:
        # This is not stored, so that `forget` cannot be used to start the count again.
        self._pinged: TTLCache[int, Duel] = TTLCache(
            PINGS_REMEMBERED, PING_WINDOW, lambda: clock.now()
        )

    async def draw(self, match: Duel, audience: Audience) -> Card:
        if audience.viewer:
            return cards.side(match, audience)
        if not match.turns:
            if ping := match.may_ping(self._pinged.values()):
                self._pinged[match.id] = match
            return cards.challenge(match, audience, ping=ping)
        earned = await self.services.games.earned(match.id) if match.over else {}
        return cards.board(match, audience, earned)

    @command(N_("Challenge someone to corner the same house in fewer misses"), usage=N_("@friend"))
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
        waiting = partial(_open_challenge, services.database, request.place.channel_id)
        if game_id := await waiting(starter_id=rival, rival_id=player):
            await self.move(request, game_id, Duel.join)
            return
        if await waiting(starter_id=player, rival_id=rival):
            raise Refusal(_("Your challenge is waiting for their answer."))
        lexicon, opening = await asyncio.to_thread(duel_position, Random(), request.language)
        game = Game.begin(await services.lexicons.ready(lexicon), opening)
        async with (
            services.games.claiming_follow_up(after) if after else nullcontext(True) as first
        ):
            if not first:
                command = request.place.command("misfortune duel " + _("@friend"))
                raise Refusal(
                    _("That duel has had its rematch. For another, use {command}", command=command)
                )
            await services.loop.start(
                request, Duel.offer(start_of(request, PUZZLE_LIST), game, rival)
            )

    @cards.OPEN.handler
    async def open(self, request: Request, game_id: int) -> None:
        await self.move(request, game_id, Duel.join)
        await self.services.loop.show_own(request, game_id)

    @cards.DECLINE.handler
    async def decline(self, request: Request, game_id: int) -> None:
        await self.move(request, game_id, Duel.decline)


async def _open_challenge(database: Database, channel_id: int, **players: int) -> int | None:
    """Returns the latest in the channel that has that `starter_id`, that `rival_id`, or both."""
    query = select(games.c.id).filter_by(channel_id=channel_id, turns=0, **players)
    query = query.where(games.c.rival_id.is_not(None)).order_by(games.c.id.desc())
    game_id: int | None = await database.value(query)
    return game_id
