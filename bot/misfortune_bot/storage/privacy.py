"""Erasing a player, a server that the bot has left, and games where it never was."""

import secrets
from collections.abc import Collection

from sqlalchemy import Executable, delete, select, update

from misfortune.games.match import DAY
from misfortune_bot.config import Shards
from misfortune_bot.storage.dailies import Dailies
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.lexicons import DELETE_UNUSED
from misfortune_bot.storage.tables import games, guilds, languages, lists, moves, scores

KEPT_AFTER_LEAVING = KEPT_ELSEWHERE = 30 * DAY


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def forget(self, player_id: int) -> None:
        """Erases a player. Their moves among others stay, under a number that is no one's."""
        stranger = -1 - secrets.randbits(62)
        alone = (games.c.channel_id != 0) | games.c.day.is_not(None)  # in their DM, or a daily
        await self._database.write(
            delete(games).filter_by(starter_id=player_id, guild_id=0).where(alone),
            update(moves).filter_by(player_id=player_id).values(player_id=stranger, event_id=None),
            update(games).filter_by(starter_id=player_id).values(starter_id=stranger),
            update(games).filter_by(rival_id=player_id).values(rival_id=stranger),
            delete(scores).filter_by(player_id=player_id),
            delete(languages).filter_by(player_id=player_id),
        )
        await self._database.scrub()

    async def strangers(self, present: Collection[int]) -> set[int]:
        """Returns those of the servers that the bot has no record of."""
        query = select(guilds.c.id).where(guilds.c.id.in_(present))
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

    async def erase_elsewhere(self, shards: Shards, now: float) -> None:
        """Erases old games from where the bot is absent. Note the servers that it is in first."""
        guild_id = games.c.guild_id
        # Earlier releases stored a daily under its server, even one that the bot was never in.
        strange = (guild_id != 0) & guild_id.not_in(select(guilds.c.id))
        old = (
            strange | ((guild_id == 0) & (games.c.channel_id == 0)),
            games.c.ended_at <= now - KEPT_ELSEWHERE,
            served_by(shards, guild_id),
        )
        query = select(games.c.starter_id, games.c.day, games.c.won).where(*old)
        if rows := await self._database.rows(query):
            days_won = [(row.starter_id, row.day) for row in rows if row.day and row.won]
            streaks = [await Dailies(self._database).carrying(*each) for each in days_won]
            await self._database.write(*streaks, delete(games).where(*old))
            await self._database.scrub()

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
