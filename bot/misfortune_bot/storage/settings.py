"""Each server's settings, and the times at which they have the bot do something unasked."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Row, select, update

from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.tables import guilds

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
            settings = replace(await self.get(guild_id), **changes)
            # Whatever is timed falls due, so that its feature works out the time again.
            stored = {"settings": asdict(settings), "announce_at": 0, "spin_at": 0}
            insert = self._database.insert(guilds).values(id=guild_id, **stored)
            await self._database.write(
                insert.on_conflict_do_update(index_elements=["id"], set_=stored)
            )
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
