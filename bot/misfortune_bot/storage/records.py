"""Players' records, from the scores that are saved with each game's last move."""

from typing import Any, NamedTuple

from sqlalchemy import Executable, case, exists, func, insert, literal, select

from misfortune.games.match import DAY, Match
from misfortune.games.scores import Score
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves, scores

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


def recording(match: Match[Any], score: Score) -> Executable:
    """The statement that saves a score, as part of saving the move that ended its game."""
    player = score.player
    scored_before = exists().where(
        scores.c.player_id == player,
        scores.c.guild_id == match.guild_id,
        scores.c.word == score.word,
        scores.c.points > 0,
    )
    values = {
        "game_id": match.id,
        "player_id": player,
        "guild_id": match.guild_id,
        "ended_at": match.changed_at,
        "won": score.won,
        "over_par": score.over_par,
        "word": score.word,
    }
    points = case((scored_before, 0), else_=score.points) if score.word else literal(score.points)
    row = select(*(literal(value, scores.c[name].type) for name, value in values.items()), points)
    # Another process may have forgotten the player since this one loaded the game.
    still_known = exists().where(moves.c.game_id == match.id, moves.c.player_id == player) | (
        exists().where(games.c.id == match.id, games.c.starter_id == player)
    )
    return insert(scores).from_select([*values, "points"], row.where(still_known))


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def earned(self, game_id: int) -> dict[int, int]:
        """Each player's points from one game."""
        rows = await self._database.rows(select(scores).filter_by(game_id=game_id))
        return {row.player_id: row.points for row in rows}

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
