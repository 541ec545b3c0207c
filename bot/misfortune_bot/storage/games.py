"""Saving and loading games."""

from functools import reduce
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, insert, select, union, update

from misfortune.games.match import Kind, Match, Turn, day_of
from misfortune.games.scores import scores
from misfortune.hangman.game import Game
from misfortune.moves import Act, Move
from misfortune_bot.config import Shards
from misfortune_bot.storage import openings
from misfortune_bot.storage.database import Database, Step
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.records import recording
from misfortune_bot.storage.tables import games, moves

RECENT_GAMES = 500
NEVER_BEHIND = 2**31 - 1  # the turns drawn of a game that has no board in its channel

# Every guess runs these, and building a statement takes longer than running it.
_ADD_MOVE = insert(moves)
_CHANGE_GAME = update(games).filter_by(id=bindparam("game"))


class Posted(NamedTuple):
    """A game's board: its message, and how many turns that shows."""

    message_id: int | None = None
    drawn: int = -1


def served_by(shards: Shards, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Discord's own rule for which shard has a server. DMs, as guild 0, fall to shard 0."""
    return (guild_id // (1 << 22) % shards.count).in_(shards.ids)


class Games:
    def __init__(self, database: Database, lexicons: Lexicons) -> None:
        self._database = database
        self._lexicons = lexicons
        unless_saved = database.insert(games).on_conflict_do_nothing
        self._add_game = unless_saved(index_elements=["id"])
        self._add_daily = unless_saved(index_elements=["starter_id", "day"])

    async def add(self, match: Match[Any]) -> None:
        """Saves a game in which no move has been made, unless it has been saved before."""
        lexicon, opening = openings.dump(match.game)
        daily = match.kind is Kind.DAILY
        row = dict(
            id=match.id,
            kind=match.kind,
            guild_id=match.guild_id,
            channel_id=match.channel_id,
            starter_id=match.starter_id,
            list_name=match.list_name,
            rival_id=match.game.rival if match.kind is Kind.DUEL else None,
            day=day_of(match.started_at) if daily else None,
            lexicon=lexicon and lexicon.digest,
            opening=opening,
            started_at=match.started_at,
            drawn=NEVER_BEHIND if daily else Posted().drawn,
            **_standing(match),
        )
        words = await self._lexicons.keep(lexicon) if lexicon else []
        await self._database.write(*words, Step(self._add_daily if daily else self._add_game, row))

    async def save_turn(self, match: Match[Any]) -> None:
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
            Step(_ADD_MOVE, row),
            Step(_CHANGE_GAME, {"game": match.id, **_standing(match)}),
            *(recording(match, score) for score in scores(match)),
        )

    async def save_board(self, game_id: int, board: Posted) -> None:
        values = {"game": game_id, "board_id": board.message_id, "drawn": board.drawn}
        await self._database.write(Step(_CHANGE_GAME, values))

    async def load(self, game_id: int) -> tuple[Match[Any], Posted] | None:
        if not (rows := await self._database.rows(select(games).filter_by(id=game_id))):
            return None
        row = rows[0]
        lexicon = await self._lexicons.get(row.lexicon) if row.lexicon else None
        start = Match(
            id=row.id,
            kind=Kind(row.kind),
            guild_id=row.guild_id,
            channel_id=row.channel_id,
            starter_id=row.starter_id,
            list_name=row.list_name,
            started_at=row.started_at,
            game=openings.load(row, lexicon),
        )
        played = select(moves).filter_by(game_id=game_id).order_by(moves.c.number)
        turns = [
            Turn(Move(Act(m.act), m.player_id, m.guess, m.shown, m.proved), m.at, m.event_id)
            for m in await self._database.rows(played)
        ]
        return reduce(Match.after, turns, start), Posted(row.board_id, row.drawn)

    async def held_channels(self) -> dict[int, int]:
        """Each channel that has an open game, and that game's id."""
        held = games.c.held_channel_id
        rows = await self._database.rows(select(held, games.c.id).where(held.is_not(None)))
        return {row.held_channel_id: row.id for row in rows}

    async def waiting(self, shards: Shards, now: float) -> list[int]:
        """The games that are past a deadline, or ahead of their boards."""
        ours = select(games.c.id).where(served_by(shards, games.c.guild_id))
        query = union(ours.where(games.c.due_at <= now), ours.where(games.c.drawn < games.c.turns))
        return [row.id for row in await self._database.rows(query)]

    async def last_ended(self, guild_id: int, channel_id: int) -> int | None:
        """The hangman that ended last in a channel."""
        query = (
            select(games.c.id)
            .filter_by(guild_id=guild_id, channel_id=channel_id, kind=Kind.CLASSIC)
            .where(games.c.ended_at.is_not(None))
            .order_by(games.c.ended_at.desc())
            .limit(1)
        )
        game_id: int | None = await self._database.value(query)
        return game_id

    async def open_challenge(self, channel_id: int, challenger: int, rival: int) -> int | None:
        """A duel that has not been answered."""
        query = select(games.c.id).filter_by(
            channel_id=channel_id, starter_id=challenger, rival_id=rival, turns=0
        )
        game_id: int | None = await self._database.value(query)
        return game_id

    async def recent_words(self, guild_id: int, length: int) -> list[str]:
        """The words of that length that ended a server's latest games, the latest first."""
        latest = (
            select(games.c.word, games.c.ended_at)
            .filter_by(guild_id=guild_id, kind=Kind.CLASSIC)
            .where(games.c.ended_at.is_not(None))
            .order_by(games.c.ended_at.desc())
            .limit(RECENT_GAMES)
            .subquery()
        )
        query = select(latest.c.word).where(func.length(latest.c.word) == length)
        rows = await self._database.rows(query.order_by(latest.c.ended_at.desc()))
        return [row.word for row in rows]


def _standing(match: Match[Any]) -> dict[str, Any]:
    game = match.game
    decided = isinstance(game, Game) and (game.won or game.over)
    return {
        "turns": len(match.turns),
        "held_channel_id": match.channel_id if match.holds_channel else None,
        "due_at": match.deadline and match.deadline.at,
        "ended_at": match.changed_at if game.over else None,
        "won": game.won if decided else None,
        "misses": game.misses if decided else None,
        "word": game.word if decided else None,
    }
