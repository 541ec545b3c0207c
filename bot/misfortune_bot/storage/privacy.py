"""Erasing a player, a server that the bot has left, and games where it never was."""

import secrets
from collections.abc import AsyncIterator, Collection

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Executable, delete, select, update

from misfortune.games.match import DAY
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import NO_BOARD, served_by
from misfortune_bot.storage.lexicons import DELETE_UNUSED
from misfortune_bot.storage.tables import games, guilds, languages, lists, moves, scores

KEPT_AFTER_LEAVING = KEPT_ELSEWHERE = 30 * DAY
AT_ONCE = 100  # games


class Privacy:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def forget(self, player_id: int) -> bool:
        """Erases a player, and says if there was anything to erase.

        Their moves among others stay, under a number that is no one's.
        """
        traces = games.c.starter_id, games.c.rival_id, moves.c.player_id, scores.c.player_id
        found = (
            sa.exists().where(column == player_id) for column in (*traces, languages.c.player_id)
        )
        if not await self._database.value(select(sa.or_(*found))):
            return False
        no_one, started = -1 - secrets.randbits(62), games.c.starter_id == player_id
        alone = (games.c.channel_id != 0) | games.c.day.is_not(None)  # in their DM, or a daily
        await self._delete_games(started, games.c.guild_id == 0, alone)
        # Where the bot is absent, a game began with no message, and its board cannot be redrawn.
        async for some in self._few_games(started, games.c.channel_id != 0):
            await self._database.write(*_renumbering(some, no_one))
        await self._database.write(
            update(moves).filter_by(player_id=player_id).values(player_id=no_one, event_id=None),
            update(games).where(started).values(starter_id=no_one),
            update(games).filter_by(rival_id=player_id).values(rival_id=no_one),
            delete(scores).filter_by(player_id=player_id),
            delete(languages).filter_by(player_id=player_id),
        )
        await self._database.scrub()
        return True

    async def _few_games(self, *where: ColumnElement[bool]) -> AsyncIterator[list[int]]:
        """Yields a few ids at a time until none fits, so that guesses are saved in between."""
        while rows := await self._database.rows(select(games.c.id).where(*where).limit(AT_ONCE)):
            yield [row.id for row in rows]

    async def _delete_games(self, *where: ColumnElement[bool]) -> bool:
        """Says whether there were any."""
        some = []
        async for some in self._few_games(*where):
            await self._database.write(delete(games).where(games.c.id.in_(some)))
        return bool(some)

    async def note_guilds(self, shards: Shards, present: Collection[int], now: float) -> set[int]:
        """Notes the servers that have been joined or left, and returns those never seen before."""
        query = select(guilds.c.id, guilds.c.left_at).where(served_by(shards, guilds.c.id))
        known = await self._database.rows(query)
        joined = {row.id for row in known if row.left_at is None}
        await self._database.write(
            *(
                self._database.upsert(guilds, id=each, left_at=None)
                for each in set(present) - joined
            ),
            *(
                self._database.upsert(guilds, id=each, left_at=now)
                for each in joined - set(present)
            ),
        )
        return set(present) - {row.id for row in known}

    async def erase_elsewhere(self, shards: Shards, now: float) -> None:
        """Erases old games from where the bot is absent."""
        elsewhere = games.c.guild_id == 0, games.c.channel_id == 0
        old = games.c.ended_at <= now - KEPT_ELSEWHERE
        if await self._delete_games(*elsewhere, old, served_by(shards, games.c.guild_id)):
            await self._database.scrub()

    async def erase_departed(self, shards: Shards, now: float) -> list[int]:
        """Erases the servers that were left long enough ago, and returns their ids."""
        query = select(guilds.c.id).where(
            guilds.c.left_at <= now - KEPT_AFTER_LEAVING, served_by(shards, guilds.c.id)
        )
        departed = [row.id for row in await self._database.rows(query)]
        for guild_id in departed:
            await self._delete_games(games.c.guild_id == guild_id)
            await self._database.write(
                delete(guilds).filter_by(id=guild_id),
                delete(languages).filter_by(id=guild_id),
                delete(lists).filter_by(guild_id=guild_id),
                DELETE_UNUSED,
            )
        if departed:
            await self._database.scrub()
        return departed


def _renumbering(ids: list[int], starter: int) -> list[Executable]:
    """Gives games a new starter and new ids, since a game's id is that of its starter's message.

    Each moves back by up to a second, so they keep their order and precede their moves.
    """
    shift = sa.literal(1 + secrets.randbits(32), sa.BigInteger)
    is_open = games.c.ended_at.is_(None) & (games.c.drawn != NO_BOARD)
    copy = dict(games.c.items()) | {
        "id": games.c.id - shift,
        "starter_id": sa.literal(starter, sa.BigInteger),
        "held_channel_id": -games.c.held_channel_id,  # It is unique, and the old row has it still.
        "board_id": sa.case(
            (is_open, games.c.board_id)
        ),  # An ended game's board names its players.
        "drawn": sa.case((is_open, -1), else_=NO_BOARD),  # Its buttons need the new id.
    }
    held = games.c.held_channel_id
    return [
        sa.insert(games).from_select(list(copy), select(*copy.values()).where(games.c.id.in_(ids))),
        *(
            update(each).where(each.c.game_id.in_(ids)).values(game_id=each.c.game_id - shift)
            for each in (moves, scores)
        ),
        delete(games).where(games.c.id.in_(ids)),
        update(games).where(held < 0).values(held_channel_id=-held),
    ]
