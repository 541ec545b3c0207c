"""Who has played each day's position, and where it has been announced."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Column, Executable, Select, select, update

from misfortune.games.daily import streak
from misfortune.moves import NOBODY
from misfortune.vocab.language import Language
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.tables import games, guilds


class Result(NamedTuple):
    player: int
    won: bool
    misses: int
    word: str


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

    async def still_open(self, guild_id: int, day: int, language: Language, now: float) -> bool:
        """Says whether someone in the server can still win that day's game."""
        query = _of(day, language, games.c.id).filter_by(guild_id=guild_id, ended_at=None)
        return bool(await self._database.rows(query.where(games.c.due_at > now).limit(1)))

    async def streaks(self, players: Collection[int], day: int) -> dict[int, int]:
        """Returns each player's streak as of that day. A win in any language keeps it going."""
        query = select(games.c.starter_id, games.c.day, games.c.won, games.c.streak_before).where(
            games.c.starter_id.in_(players), games.c.day <= day, games.c.won.is_not(None)
        )
        won: dict[int, dict[int, bool]] = defaultdict(dict)
        carried: dict[int, dict[int, int | None]] = defaultdict(dict)
        for player, on, result, before in await self._database.rows(query.order_by(games.c.won)):
            won[player][on], carried[player][on] = result, before
        return {player: streak(won[player], carried[player], day) for player in players}

    async def streak(self, player_id: int, day: int) -> int:
        return (await self.streaks([player_id], day))[player_id]

    async def carrying(self, player_id: int, day: int) -> Executable:
        """Returns what hands a streak on to the next day's game, before this day's is erased."""
        days = await self.streak(player_id, day)
        return update(games).filter_by(starter_id=player_id, day=day + 1).values(streak_before=days)

    async def results(self, guild_id: int, day: int, language: Language) -> list[Result]:
        """Returns the results of those who played in the server, the best first."""
        query = (
            _of(day, language, games.c.starter_id, games.c.won, games.c.misses, games.c.word)
            .filter_by(guild_id=guild_id)
            .where(games.c.won.is_not(None), games.c.starter_id > NOBODY)
            .order_by(games.c.won.desc(), games.c.misses, games.c.id)
        )
        return [Result(*row) for row in await self._database.rows(query)]

    async def to_announce(self, shards: Shards, now: float) -> dict[int, int | None]:
        """Returns the servers whose hour may have come, with the day of each one's last time."""
        query = select(guilds.c.id, guilds.c.announced_day).where(
            guilds.c.announce_at <= now, guilds.c.left_at.is_(None), served_by(shards, guilds.c.id)
        )
        return {row.id: row.announced_day for row in await self._database.rows(query)}

    async def note_announced(self, guild_id: int, day: int | None, next_at: float) -> None:
        announcing = update(guilds).filter_by(id=guild_id).where(guilds.c.announce_at.is_not(None))
        await self._database.write(announcing.values(announced_day=day, announce_at=next_at))
