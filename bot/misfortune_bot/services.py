"""All that a cog may call, put together once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import commands

from misfortune.vocab.language import ENGLISH, LISTS
from misfortune_bot.bundled import bundled
from misfortune_bot.chat.delivery import Pacer
from misfortune_bot.chat.names import Names
from misfortune_bot.chat.typed import COMMANDS
from misfortune_bot.config import Config, Shards
from misfortune_bot.locales import translations
from misfortune_bot.locales.refusals import SENTENCES
from misfortune_bot.sessions.boards import Boards
from misfortune_bot.sessions.library import Library
from misfortune_bot.sessions.loop import GameLoop
from misfortune_bot.sessions.open_games import OpenGames
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import Games
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.lists import Lists
from misfortune_bot.storage.privacy import Privacy
from misfortune_bot.storage.scores import Scores
from misfortune_bot.storage.settings import Languages, ServerSettings
from misfortune_bot.workers import Workers


class Services:
    def __init__(self, bot: commands.AutoShardedBot, config: Config, pacer: Pacer) -> None:
        self.bot = bot
        self.config = config
        self.pacer = pacer
        self.sentences = dict(SENTENCES)  # for errors; `app` adds those of each feature
        self.shards = config.shards or Shards()  # with none named, every server is ours
        self.database = Database(config.database_url)
        self.lexicons = Lexicons(self.database)
        self.games = Games(self.database, self.lexicons)
        self.scores = Scores(self.database)
        self.privacy = Privacy(self.database)
        self.settings = ServerSettings(self.database)
        self.languages = Languages(self.database)
        self.lists = Lists(self.database, self.lexicons)
        self.library = Library(self.lists, self.lexicons)
        self.workers = Workers()
        self.open_games = OpenGames(bot, pacer, self.games)
        self.names = Names()
        self.boards = Boards(self.open_games, self.settings, self.languages, self.names)
        self.loop = GameLoop(self.open_games, self.boards, self.settings, self.workers)
        self._in_flight = 0

    async def open(self) -> None:
        await self.database.open()
        await self.languages.load()
        self.open_games.channels = await self.games.held_channels()
        translations(COMMANDS)  # A typed command needs every catalogue, and must not wait for them.
        for name in LISTS:
            bundled(name, ENGLISH)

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
