"""Players' records, from the scores that are saved with each game's last move."""

from typing import NamedTuple

from sqlalchemy import func, select

from misfortune.games.match import DAY
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import scores

WEEK = 7 * DAY
_POINTS = func.coalesce(func.sum(scores.c.points), 0)
_WINS = func.count().filter(scores.c.won)


class Standing(NamedTuple):
    player: int
    points: int
    wins: int


class Stats(NamedTuple):
    games: int
    wins: int
    points: int
    over_par: float | None
    streak: int
    weekly_points: list[int]  # oldest first


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def top(self, guild_id: int, since: float, first: int, count: int) -> list[Standing]:
        query = (
            select(scores.c.player_id, _POINTS, _WINS)
            .where(scores.c.guild_id == guild_id, scores.c.ended_at >= since)
            .group_by(scores.c.player_id)
            .order_by(_POINTS.desc(), _WINS.desc(), scores.c.player_id)
            .offset(first)
            .limit(count)
        )
        return [Standing(*row) for row in await self._database.rows(query)]

    async def stats(self, guild_id: int, player_id: int, week_starts: list[float]) -> Stats:
        ended = scores.c.ended_at
        theirs = (scores.c.player_id == player_id, scores.c.guild_id == guild_id)
        last_loss = select(func.max(ended)).where(*theirs, ~scores.c.won).correlate(None)
        query = select(
            func.count(),
            _WINS,
            _POINTS,
            func.avg(scores.c.over_par),
            func.count().filter(ended > func.coalesce(last_loss.scalar_subquery(), 0)),
            *(
                func.sum(scores.c.points).filter(ended >= start, ended < start + WEEK)
                for start in week_starts
            ),
        ).where(*theirs)
        ((played, wins, points, over_par, streak, *weeks),) = await self._database.rows(query)
        average = None if over_par is None else float(over_par)
        return Stats(played, wins, points, average, streak, [week or 0 for week in weeks])
