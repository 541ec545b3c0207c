"""The sweep, and the servers and channels that come and go."""

import asyncio
import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from misfortune.games.match import Match
from misfortune.moves import Act, Move
from misfortune.vocab.language import ENGLISH
from misfortune_bot import clock
from misfortune_bot.chat.request import of_locale
from misfortune_bot.feature import Feature
from misfortune_bot.tally import tally

SWEEP_SECONDS = 3
AT_ONCE = 8  # games, so that a backlog leaves room for the players who are there

log = logging.getLogger(__name__)


class UpkeepCog(Feature):
    async def cog_load(self) -> None:
        self._room = asyncio.Semaphore(AT_ONCE)

    async def cog_unload(self) -> None:
        await super().cog_unload()
        for task in self.chores.values():
            task.cancel()

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        """It waits for no game, so a board that is stuck holds up no other game's deadline."""
        async with self.chore("The sweep"):
            for game_id in await self.services.games.waiting(self.services.shards, clock.now()):
                self.start_chore(f"Game {game_id}", partial(self._catch_up, game_id))
            if self.services.database.unscrubbed:
                await self.services.database.scrub()
            self._touch_health_file()

    def _touch_health_file(self) -> None:
        """Tells the container's health check that Discord and the database both answer."""
        path = self.services.config.health_file
        if path and not any(shard.is_closed() for shard in self.bot.shards.values()):
            path.touch()

    async def _catch_up(self, game_id: int) -> None:
        async with self._room:
            await self.services.boards.catch_up(game_id)

    @tasks.loop(hours=1)
    async def erase(self) -> None:
        async with self.chore("Erasing"):
            privacy = self.services.privacy
            await self._note_servers()
            for guild_id in await privacy.erase_departed(self.services.shards, clock.now()):
                log.info("Erased server %d, 30 days after leaving it", guild_id)
                self.services.settings.drop(guild_id)
                await self.services.languages.load()
                await self.services.open_games.reload()
            await privacy.erase_elsewhere(self.services.shards, clock.now())

    @tasks.loop(hours=1)
    async def report(self) -> None:
        if self.report.current_loop:  # The first round comes at the start.
            counts = tally["games"], tally["guesses"], tally["errors"], tally["held back"]
            log.info(
                "In the last hour: %d games, %d guesses, %d errors, %d calls held back", *counts
            )
            tally.clear()

    @commands.Cog.listener()
    async def on_guild_join(self, _guild: discord.Guild) -> None:
        async with self.chore("Noting a server"):
            await self._note_servers()

    async def _note_servers(self) -> None:
        """A server that is new to the bot starts in its Discord locale, if we have it."""
        services, present = self.services, {guild.id: guild for guild in self.bot.guilds}
        for guild_id in await services.privacy.note_guilds(services.shards, present, clock.now()):
            language = of_locale(present[guild_id].preferred_locale) or ENGLISH
            if language is not ENGLISH:
                await services.languages.choose(guild_id, language)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(thread.thread_id)

    async def _abandon(self, channel_id: int) -> None:
        async def decide(_match: Match) -> Move:
            return Move(Act.STOP)

        if game_id := self.services.open_games.channels.get(channel_id):
            async with self.chore(f"Game {game_id}"):
                await self.services.open_games.play(game_id, None, decide)
