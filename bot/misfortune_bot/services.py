"""All that a cog may call, put together once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord

from misfortune.match import Kind, Match
from misfortune_bot.boards import Boards
from misfortune_bot.bundled import bundled
from misfortune_bot.config import Config
from misfortune_bot.sessions import Sessions
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import Games
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.privacy import Privacy
from misfortune_bot.views import hangman, reverse
from misfortune_bot.views.cards import Card, Look
from misfortune_bot.workers import Workers
from misfortune_data.words import LISTS


class Services:
    def __init__(self, client: discord.Client, config: Config) -> None:
        self._client = client
        self.config = config
        self.database = Database(config.database_url)
        self.lexicons = Lexicons(self.database)
        self.games = Games(self.database, self.lexicons)
        self.privacy = Privacy(self.database)
        self.workers = Workers()
        self.sessions = Sessions(self.games)
        self.boards = Boards(client, self.sessions, self.games, self.draw)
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

    def look(self, guild_id: int) -> Look:
        # Discord always lets a bot read its DMs.
        return Look(self.config.prefix, self._client.intents.message_content or not guild_id)

    async def draw(self, match: Match[Any]) -> Card:
        look = self.look(match.guild_id)
        match match.kind:
            case Kind.CLASSIC:
                return hangman.board(match, look)
            case Kind.REVERSE:
                return reverse.board(match)
