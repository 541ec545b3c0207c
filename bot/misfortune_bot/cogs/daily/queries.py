"""Who has played each day's position, and the streaks that follow."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import func, select, update

from misfortune.games.daily import Moment, PastDaily, streak
from misfortune.games.settings import Settings
from misfortune.moves import NOBODY
from misfortune.vocab.language import Language
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, guilds

LOOK_BACK = 5  # days; each game carries its streak, and a change of zone can skip two dates


class Result(NamedTuple):
    player: int
    won: bool
    misses: int
    word: str


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def game_of(self, player_id: int, now: Moment, language: Language) -> int | None:
        """Returns the player's game that is still to be won or lost, or else today's."""
        unfinished = games.c.won.is_(None) & (games.c.due_at > now.at)
        query = select(games.c.id).filter_by(starter_id=player_id, language=language.code)
        query = query.where(
            games.c.day > now.day - LOOK_BACK, unfinished | (games.c.day == now.day)
        )
        game_id: int | None = await self._database.value(query.order_by(games.c.won.is_not(None)))
        return game_id

    async def last_zone(self, player_id: int) -> str:
        """Returns the time zone of the player's last daily."""
        query = select(games.c.zone).filter_by(starter_id=player_id).where(games.c.day.is_not(None))
        zone = await self._database.value(query.order_by(games.c.started_at.desc()).limit(1))
        return str(zone or Settings.time_zone)

    async def tries(self, players: Collection[int], day: int) -> dict[int, list[PastDaily]]:
        """Returns each player's tries from a few days before that one, enough to tell a streak."""
        query = select(games).where(games.c.starter_id.in_(players), games.c.won.is_not(None))
        tries: dict[int, list[PastDaily]] = {player: [] for player in players}
        for row in await self._database.rows(query.where(games.c.day > day - LOOK_BACK)):
            begun = Moment(row.day, row.zone, row.started_at)
            tries[row.starter_id].append(PastDaily(begun, row.won, row.streak_before))
        return tries

    async def streak(self, player_id: int, now: Moment, without: int | None = None) -> int:
        """Returns a player's streak as it was then. `without` is a day to leave out."""
        tries = (await self.tries([player_id], now.day))[player_id]
        return streak((t for t in tries if t.begun.at <= now.at and t.begun.day != without), now)

    async def server_streak(self, guild_id: int, now: Moment) -> int:
        """Returns the days in a row on which someone in the server has won."""
        query = select(games.c.day, games.c.zone, func.max(games.c.started_at))
        query = query.filter_by(guild_id=guild_id).where(games.c.day.is_not(None), games.c.won)
        days = await self._database.rows(query.group_by(games.c.day, games.c.zone))
        return streak((PastDaily(Moment(*row), True) for row in days), now)

    async def results(self, guild_id: int, day: int, language: Language) -> list[Result]:
        """Returns the results of those who played in the server, the best first."""
        query = (
            select(games.c.starter_id, games.c.won, games.c.misses, games.c.word)
            .filter_by(guild_id=guild_id, day=day, language=language.code)
            .where(games.c.won.is_not(None), games.c.starter_id > NOBODY)
            .order_by(games.c.won.desc(), games.c.misses, games.c.id)
        )
        return [Result(*row) for row in await self._database.rows(query)]

    async def note_recap(self, guild_id: int, day: int) -> None:
        """Records that it went out. The next look works out when the next one is due."""
        noted = update(guilds).filter_by(id=guild_id).values(announced_day=day, announce_at=0)
        await self._database.write(noted)
