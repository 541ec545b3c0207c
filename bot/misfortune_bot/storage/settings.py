"""What each server has chosen, and when that has the bot do something unasked."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Executable, Row, delete, insert, select, update

from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.vocab.language import ENGLISH, PLAYABLE, Language
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.tables import guilds, languages

CACHED_GUILDS = 10_000


class ServerSettings:
    """A server belongs to one process, so what is cached here cannot go stale."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[int, Settings] = LRUCache(CACHED_GUILDS)
        self._changing = asyncio.Lock()

    async def get(self, guild_id: int) -> Settings:
        if settings := self._cache.get(guild_id):
            return settings
        stored = await self._database.value(select(guilds.c.settings).filter_by(id=guild_id))
        return self._cache.setdefault(guild_id, _load(stored or {}))

    async def change(self, guild_id: int, **changes: Any) -> None:
        async with self._changing:
            settings = _load(asdict(await self.get(guild_id)) | changes)
            # Whatever is timed falls due, so that its feature works out the time again.
            stored = {"settings": asdict(settings), "announce_at": 0, "spin_at": 0}
            await self._database.write(self._database.upsert(guilds, id=guild_id, **stored))
            self._cache[guild_id] = settings

    async def due(self, time: str, shards: Shards, now: float) -> Sequence[Row[*tuple[Any, ...]]]:
        """Returns the rows of the servers in which that column's time has come."""
        query = select(guilds).filter_by(left_at=None).where(served_by(shards, guilds.c.id))
        return await self._database.rows(query.where(guilds.c[time] <= now))

    async def schedule(self, guild_id: int, seen: Settings, **times: float | None) -> None:
        """Saves times that were worked out from the settings, unless those have changed since."""
        async with self._changing:
            if seen == await self.get(guild_id):
                await self._database.write(update(guilds).filter_by(id=guild_id).values(times))

    def drop(self, guild_id: int) -> None:
        self._cache.pop(guild_id, None)


def _load(stored: dict[str, Any]) -> Settings:
    settings = Settings(**stored)
    return replace(settings, house=House(settings.house), channels=tuple(settings.channels))


class Languages:
    """Holds every server's and DM's language, since an event must not wait for a query."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._spoken: dict[int, Language] = {}

    async def load(self) -> None:
        rows = await self._database.rows(select(languages).where(languages.c.code.in_(PLAYABLE)))
        self._spoken = {row.id: PLAYABLE[row.code] for row in rows}

    def of(self, guild_id: int, channel_id: int = 0) -> Language:
        return self._spoken.get(guild_id or channel_id, ENGLISH)

    async def choose(self, place_id: int, language: Language, player_id: int | None = None) -> None:
        """Sets the language of a server, or of a player's DM."""
        statements: list[Executable] = [delete(languages).filter_by(id=place_id)]
        if language is not ENGLISH:
            row = {"id": place_id, "code": language.code, "player_id": player_id}
            statements.append(insert(languages).values(row))
        await self._database.write(*statements)
        self._spoken[place_id] = language

    @asynccontextmanager
    async def following(
        self, channel_id: int, player_id: int, language: Language
    ) -> AsyncIterator[None]:
        """Gives a DM its player's language at once, and saves it when they have been answered."""
        if changed := language is not self.of(0, channel_id):
            self._spoken[channel_id] = language
        try:
            yield
        finally:
            if changed:  # It is looked up again, since they may just have been forgotten.
                await self.choose(channel_id, self.of(0, channel_id), player_id)
