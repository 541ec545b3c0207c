"""Scores, each saved along with the move that settled it, and the records that they add up to."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Executable,
    case,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)

from misfortune.games.match import Match, Score
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves, scores

Span = tuple[float, float]
_POINTS = func.coalesce(func.sum(scores.c.points), 0)
_WINS = func.count().filter(scores.c.won)


class Standing(NamedTuple):
    player: int
    points: int
    wins: int

    @property
    def result(self) -> tuple[int, int]:
        """What players must share, to share a place."""
        return self.points, self.wins


class Stats(NamedTuple):
    games: int
    wins: int
    points: int
    over_par: float | None
    streak: int
    weekly_points: list[int]


class Scores:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def top(self, guild_id: int, span: Span, count: int) -> list[Standing]:
        query = (
            select(scores.c.player_id, _POINTS, _WINS)
            .where(scores.c.guild_id == guild_id, _within(span))
            .group_by(scores.c.player_id)
            .order_by(_POINTS.desc(), _WINS.desc(), scores.c.player_id)
        )
        return [Standing(*row) for row in await self._database.rows(query.limit(count))]

    async def stats(self, guild_id: int, player_id: int, weeks: list[Span]) -> Stats:
        ended, lost = scores.c.ended_at, ~scores.c.won & scores.c.drew.is_not(True)
        theirs = (scores.c.player_id == player_id, scores.c.guild_id == guild_id)
        last_loss = select(func.max(ended)).where(*theirs, lost).correlate(None).scalar_subquery()
        query = select(
            func.count(),
            _WINS,
            _POINTS,
            func.avg(scores.c.over_par),
            func.count().filter(scores.c.won, ended > func.coalesce(last_loss, 0)),
            *(func.sum(scores.c.points).filter(_within(week)) for week in weeks),
        ).where(*theirs)
        ((played, wins, points, over_par, streak, *weekly),) = await self._database.rows(query)
        average = None if over_par is None else float(over_par)
        return Stats(played, wins, points, average, streak, [each or 0 for each in weekly])


def _within(span: Span) -> ColumnElement[bool]:
    return (scores.c.ended_at >= span[0]) & (scores.c.ended_at < span[1])


def recording(match: Match, score: Score) -> Iterator[Executable]:
    player = score.player
    other = scores.alias()
    scored_before = exists().where(
        other.c.player_id == player,
        other.c.guild_id == match.start.guild_id,
        other.c.word == score.word,
        other.c.points > 0,
        other.c.game_id != match.id,
    )
    values = {
        "game_id": match.id,
        "player_id": player,
        "guild_id": match.start.guild_id,
        "ended_at": match.changed_at,
        "won": score.won,
        "drew": score.drew,
        "over_par": score.over_par,
        "word": score.word,
    }
    points = case((scored_before, 0), else_=score.points) if score.word else literal(score.points)
    row = select(*(literal(value, scores.c[name].type) for name, value in values.items()), points)
    saved = exists().where(scores.c.game_id == match.id, scores.c.player_id == player)
    # Another process may have forgotten the player since this one loaded the game.
    still_known = exists().where(moves.c.game_id == match.id, moves.c.player_id == player) | (
        exists().where(games.c.id == match.id, games.c.starter_id == player)
    )
    yield insert(scores).from_select([*values, "points"], row.where(still_known, ~saved))
    if score.bonus:
        theirs = update(scores).filter_by(game_id=match.id, player_id=player)
        yield theirs.where(~scored_before).values(points=scores.c.points + score.bonus)
