"""All that a cog may call, put together once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from misfortune.games.match import NO_GUILD
from misfortune.games.settings import Settings
from misfortune_bot.boards import Boards
from misfortune_bot.bundled import bundled
from misfortune_bot.config import Config, Shards
from misfortune_bot.drawing import Drawing
from misfortune_bot.library import Library
from misfortune_bot.sessions import Sessions
from misfortune_bot.storage.dailies import Dailies
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import Games
from misfortune_bot.storage.guilds import Guilds
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.lists import Lists
from misfortune_bot.storage.privacy import Privacy
from misfortune_bot.storage.records import Records
from misfortune_bot.views.look import Look
from misfortune_bot.workers import Workers
from misfortune_data.words import LISTS


class Services:
    def __init__(self, client: discord.Client, config: Config) -> None:
        self._client = client
        self.config = config
        self.shards = config.shards or Shards()  # with none named, every server is ours
        self.database = Database(config.database_url)
        self.lexicons = Lexicons(self.database)
        self.games = Games(self.database, self.lexicons)
        self.privacy = Privacy(self.database)
        self.records = Records(self.database)
        self.dailies = Dailies(self.database)
        self.guilds = Guilds(self.database)
        self.lists = Lists(self.database, self.lexicons)
        self.library = Library(self.lists, self.lexicons)
        self.workers = Workers()
        self.sessions = Sessions(self.games)
        self.drawing = Drawing(self.look, self.guilds, self.records, self.dailies, self.workers)
        self.boards = Boards(client, self.sessions, self.games, self.drawing.public)
        self._in_flight = 0

    async def open(self) -> None:
        await self.database.open()
        await self.sessions.open()
        for name in LISTS:
            await asyncio.to_thread(bundled, name)

    async def close(self) -> None:
        self.workers.close()
        await self.database.close()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Marks work that a shutdown should wait for."""
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    async def until_idle(self) -> None:
        while True:
            await asyncio.sleep(0.05)  # first, so that events already received can begin
            if not self._in_flight:
                return

    def look(self, guild_id: int, settings: Settings | None = None) -> Look:
        """Only boards depend on the settings, and so need a visit to the database."""
        reads_chat = self._client.intents.message_content or guild_id == NO_GUILD  # DMs always
        return Look(self.config.prefix, reads_chat, settings or Settings())
