"""Erasing a player, and a server that the bot has left."""

import secrets
from collections.abc import Collection

from sqlalchemy import Executable, delete, select, update

from misfortune.games.match import DAY
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.lexicons import DELETE_UNUSED
from misfortune_bot.storage.tables import games, guilds, languages, lists, moves, scores

KEPT_AFTER_LEAVING = 30 * DAY


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def forget(self, player_id: int) -> None:
        """Erases a player. Their moves in servers stay, under a number that is no one's."""
        stranger = -1 - secrets.randbits(62)
        await self._database.write(
            delete(games).filter_by(starter_id=player_id, guild_id=0),  # These name their DM.
            update(moves).filter_by(player_id=player_id).values(player_id=stranger, event_id=None),
            update(games).filter_by(starter_id=player_id).values(starter_id=stranger),
            update(games).filter_by(rival_id=player_id).values(rival_id=stranger),
            delete(scores).filter_by(player_id=player_id),
            delete(languages).filter_by(player_id=player_id),
        )
        await self._database.scrub()

    async def strangers(self, present: Collection[int]) -> set[int]:
        """Returns those of the servers that the bot has no record of."""
        query = select(guilds.c.id)
        if len(present) == 1:
            query = query.where(guilds.c.id.in_(present))
        return set(present) - {row.id for row in await self._database.rows(query)}

    async def note_guilds(self, shards: Shards, present: Collection[int], now: float) -> None:
        """Catches up with the servers that were joined or left while the bot was away."""
        query = select(guilds.c.id).filter_by(left_at=None).where(served_by(shards, guilds.c.id))
        known = {row.id for row in await self._database.rows(query)}
        await self._database.write(
            *(self._marking(guild_id, None) for guild_id in set(present) - known),
            *(self._marking(guild_id, now) for guild_id in known - set(present)),
        )

    async def note_guild(self, guild_id: int, left_at: float | None) -> None:
        await self._database.write(self._marking(guild_id, left_at))

    def _marking(self, guild_id: int, left_at: float | None) -> Executable:
        insert = self._database.insert(guilds).values(id=guild_id, left_at=left_at)
        return insert.on_conflict_do_update(index_elements=["id"], set_={"left_at": left_at})

    async def erase_departed(self, shards: Shards, now: float) -> list[int]:
        """Erases the servers that were left long enough ago, and returns their ids."""
        query = select(guilds.c.id).where(
            guilds.c.left_at <= now - KEPT_AFTER_LEAVING, served_by(shards, guilds.c.id)
        )
        departed = [row.id for row in await self._database.rows(query)]
        for guild_id in departed:
            await self._database.write(
                delete(games).filter_by(guild_id=guild_id),
                delete(guilds).filter_by(id=guild_id),
                delete(languages).filter_by(id=guild_id),
                delete(lists).filter_by(guild_id=guild_id),
                DELETE_UNUSED,
            )
        if departed:
            await self._database.scrub()
        return departed
