"""`spin`, the button on every ending, and the spins that the bot deals by itself."""

import secrets

import discord
from discord import app_commands
from discord.ext import tasks
from sqlalchemy import exists, select

from misfortune.games.classic import Classic, Terms
from misfortune.games.match import HOUR, MINUTE, Match, Start
from misfortune.games.spin import UNPLAYED, is_unplayed, next_deal
from misfortune.moves import NOBODY, Act, Move
from misfortune_bot import clock
from misfortune_bot.chat.cards import Part, button
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.cogs.hangman import starting
from misfortune_bot.cogs.hangman.queries import terms_of
from misfortune_bot.feature import Feature, command
from misfortune_bot.locales import N_, _
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves

SPIN = Press[int, str]("spin")  # with the game that has ended, and its language's code


class SpinCog(Feature):
    def next_games(self, ended: Match) -> list[Part]:
        press = SPIN(ended.id, ended.language.code)
        return [button(_("Spin the wheel"), press, discord.ButtonStyle.primary)]

    @command(
        N_("Spin the wheel for a short game, with free letters"), Ack.NEW_GAME, ignore_extra=True
    )
    @app_commands.describe(length=N_("Letters in the word"))
    async def spin(
        self,
        request: Request,
        length: int | None = None,
        list_name: str | None = None,
        language: str | None = None,
    ) -> None:
        if request.message:  # Typed words may come in any order.
            await starting.start_typed(self.services, request)
        else:
            terms = Terms(length, None, None, list_name, language, True)
            await starting.start(self.services, request, terms)

    @SPIN.handler
    async def pressed_spin(self, request: Request, game_id: int, code: str) -> None:
        """Keeps the words that the last game had, and all of its terms if it was a spin too."""
        terms = await terms_of(self.services.database, game_id)
        terms = terms or Terms(language=None if code == request.language.code else code)
        if not terms.spin:
            terms = terms._replace(length=None, lives=None, spin=True)
        await starting.start(self.services, request, terms)

    @tasks.loop(minutes=1)
    async def deal_unasked(self) -> None:
        async with self.chore("Dealing spins"):
            servers = self.services.settings
            for server in await servers.due("spin_at", self.services.shards, clock.now()):
                settings, now = await servers.get(server.id), clock.now()
                then = settings.spin_channel and next_deal(server.id, settings.time_zone, now)
                await servers.schedule(server.id, settings, spin_at=then)
                # One that the bot was away for is dropped, since it may be night there by now.
                if settings.spin_channel and now < server.spin_at + HOUR:
                    async with self.chore(f"Dealing a spin in server {server.id}"):
                        await self._deal_in(Place(self.bot, server.id, settings.spin_channel))

    async def _deal_in(self, place: Place) -> None:
        services = self.services
        if place.missing() or await _is_ignored(services.database, place):
            return
        terms, language = Terms(spin=True), services.languages.of(place.guild_id)
        list_name, game = await starting.deal(services, place, terms, language)
        start = Start(_new_id(), place.guild_id, place.channel_id, NOBODY, list_name, clock.now())

        async def make_way(earlier: Match) -> Move | None:
            return Move(Act.STOP) if is_unplayed(earlier) else None

        await services.loop.take_channel(Classic(start, game, terms), make_way)


async def _is_ignored(database: Database, place: Place) -> bool:
    """Says whether the bot dealt all of the channel's last few games, and no one guessed in any."""
    guessed = exists().where(moves.c.game_id == games.c.id, moves.c.act == Act.GUESS)
    query = select((games.c.starter_id == NOBODY) & ~guessed).order_by(games.c.started_at.desc())
    query = query.where(games.c.guild_id == place.guild_id, games.c.channel_id == place.channel_id)
    last = await database.rows(query.limit(UNPLAYED))
    return [unplayed for (unplayed,) in last].count(True) == UNPLAYED


def _new_id() -> int:
    """Returns an id like a message's. It is a minute old, so that every guess has a higher one."""
    a_minute = MINUTE * 1000 << 22
    return discord.utils.time_snowflake(discord.utils.utcnow()) - a_minute - secrets.randbits(32)
