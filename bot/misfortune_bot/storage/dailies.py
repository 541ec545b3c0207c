"""Who has played each day's position, and where it has been announced."""

from typing import Any, NamedTuple

from sqlalchemy import Column, Select, func, select, update

from misfortune.moves import NOBODY
from misfortune.words.language import Language
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.tables import games, guilds


class Result(NamedTuple):
    player: int
    won: bool
    misses: int


def _of(day: int, language: Language, *columns: Column[Any]) -> Select[*tuple[Any, ...]]:
    return select(*columns).filter_by(day=day, language=language.code)


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def game_of(self, player_id: int, day: int, language: Language) -> int | None:
        query = _of(day, language, games.c.id).filter_by(starter_id=player_id)
        game_id: int | None = await self._database.value(query)
        return game_id

    async def unfinished(
        self, player_id: int, day: int, language: Language, now: float
    ) -> int | None:
        """Returns that day's game, if it is still to be won or lost."""
        query = _of(day, language, games.c.id).filter_by(starter_id=player_id, won=None)
        game_id: int | None = await self._database.value(query.where(games.c.due_at > now))
        return game_id

    async def results(self, guild_id: int, day: int, language: Language) -> list[Result]:
        """Returns the results of those who played in the server, the best first."""
        query = (
            _of(day, language, games.c.starter_id, games.c.won, games.c.misses)
            .filter_by(guild_id=guild_id)
            .where(games.c.won.is_not(None), games.c.starter_id > NOBODY)
            .order_by(games.c.won.desc(), games.c.misses, games.c.id)
        )
        return [Result(*row) for row in await self._database.rows(query)]

    async def unannounced(self, shards: Shards, day: int, hour: int) -> list[int]:
        """Returns the servers whose hour has come."""
        query = select(guilds.c.id).where(
            guilds.c.announce_hour <= hour,
            func.coalesce(guilds.c.announced_day, 0) < day,
            guilds.c.left_at.is_(None),
            served_by(shards, guilds.c.id),
        )
        return [row.id for row in await self._database.rows(query)]

    async def note_announced(self, guild_id: int, day: int | None) -> None:
        await self._database.write(update(guilds).filter_by(id=guild_id).values(announced_day=day))
