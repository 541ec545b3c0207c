"""Saving and loading games."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import reduce
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, union, update

from misfortune.games.match import Match, Saved, Start, Turn
from misfortune.moves import Act, Move
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Bound, Database
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.scores import recording
from misfortune_bot.storage.tables import games, moves, scores
from misfortune_bot.tally import tally

NO_BOARD = 2**31 - 1  # the turns drawn of a game that has no board in its channel

# Every guess runs these, and building a statement takes longer than running it.
_ADD_MOVE = insert(moves)
_CHANGE_GAME = update(games).filter_by(id=bindparam("game"))


class Posted(NamedTuple):
    """A game's board: its message, and how many turns that shows."""

    message_id: int | None = None
    drawn: int = -1


def served_by(shards: Shards, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Applies Discord's rule for which shard has a server. DMs, as guild 0, fall to shard 0."""
    return (guild_id // (1 << 22) % shards.count).in_(shards.ids)


class Games:
    def __init__(self, database: Database, lexicons: Lexicons) -> None:
        self._database = database
        self._lexicons = lexicons
        self.kinds: dict[str, type[Match]] = {}  # `app` collects these from the features.

    async def add(self, match: Match) -> None:
        """Saves a game in which no move has been made, unless it has been saved before."""
        start, saved = match.start, match.saved()
        row = dict(
            id=start.id,
            kind=match.kind,
            guild_id=start.guild_id,
            channel_id=start.channel_id,
            starter_id=start.player,
            list_name=start.list_name,
            started_at=start.at,
            lexicon=saved.lexicon and saved.lexicon.digest,
            opening=saved.opening,
            language=match.language.code,
            drawn=Posted().drawn if match.has_channel else NO_BOARD,
            **saved.columns,
            **_standing(match),
        )
        words = await self._lexicons.keep(saved.lexicon) if saved.lexicon else []
        # A second game in one channel is an error. Any other clash means that it is there already.
        clash = ["id"] if match.holds_channel else None
        add = self._database.insert(games).on_conflict_do_nothing(index_elements=clash)
        await self._database.write(*words, Bound(add, row))
        tally["games"] += 1

    async def delete(self, game_id: int) -> None:
        await self._database.write(delete(games).filter_by(id=game_id))

    @asynccontextmanager
    async def claiming_follow_up(self, game_id: int) -> AsyncIterator[bool]:
        """Claims a game's one share or rematch, and says if it got it. A failure gives it back."""
        game = update(games).filter_by(id=game_id)
        async with self._database.transaction() as connection:
            claim = game.filter_by(followed_up=None).values(followed_up=True)
            first = bool((await connection.execute(claim)).rowcount)
        try:
            yield first
        except Exception:
            if first:
                await self._database.write(game.values(followed_up=None))
            raise

    async def save_turn(self, match: Match) -> None:
        """Saves the last turn. Fails if its number or its event has been saved before."""
        turn = match.turns[-1]
        row = {
            "game_id": match.id,
            "number": len(match.turns),
            "event_id": turn.event_id,
            "at": turn.at,
            "act": turn.move.act,
            "player_id": turn.move.player,
            "guess": turn.move.guess,
            "shown": turn.move.shown,
            "proved": turn.move.proved,
        }
        await self._database.write(
            Bound(_ADD_MOVE, row),
            Bound(_CHANGE_GAME, {"game": match.id, **_standing(match)}),
            *(statement for score in match.scores for statement in recording(match, score)),
        )

    async def save_board(self, game_id: int, message_id: int | None, drawn: int) -> None:
        values = {"game": game_id, "board_id": message_id, "drawn": drawn}
        await self._database.write(Bound(_CHANGE_GAME, values))

    async def load(self, game_id: int) -> tuple[Match, Posted] | None:
        if not (rows := await self._database.rows(select(games).filter_by(id=game_id))):
            return None
        row = rows[0]
        lexicon = await self._lexicons.get(row.lexicon) if row.lexicon else None
        start = Start(
            row.id, row.guild_id, row.channel_id, row.starter_id, row.list_name, row.started_at
        )
        opening = self.kinds[row.kind].restore(start, Saved(lexicon, row.opening, row._asdict()))
        played = select(moves).filter_by(game_id=game_id).order_by(moves.c.number)
        turns = [
            Turn(Move(Act(m.act), m.player_id, m.guess, m.shown, m.proved), m.at, m.event_id)
            for m in await self._database.rows(played)
        ]
        return reduce(Match.after, turns, opening), Posted(row.board_id, row.drawn)

    async def held_channels(self) -> dict[int, int]:
        """Returns each channel that has an open game, and that game's id."""
        held = games.c.held_channel_id
        rows = await self._database.rows(select(held, games.c.id).where(held.is_not(None)))
        return {row.held_channel_id: row.id for row in rows}

    async def waiting(self, shards: Shards, now: float) -> list[int]:
        """Returns the games that are past a deadline, or ahead of their boards."""
        ours = select(games.c.id).where(served_by(shards, games.c.guild_id))
        query = union(ours.where(games.c.due_at <= now), ours.where(games.c.drawn < games.c.turns))
        return [row.id for row in await self._database.rows(query)]

    async def earned(self, game_id: int) -> dict[int, int]:
        """Returns each player's points from one game."""
        rows = await self._database.rows(select(scores).filter_by(game_id=game_id))
        return {row.player_id: row.points for row in rows}


def _standing(match: Match) -> dict[str, Any]:
    game = match.outcome
    return {
        "turns": len(match.turns),
        "held_channel_id": match.start.channel_id if match.holds_channel else None,
        "due_at": match.deadline and match.deadline.at,
        "ended_at": match.changed_at if match.over else None,
        **{name: game and getattr(game, name) for name in ("won", "misses", "word")},
    }
