"""The games being played. A game's lock orders its moves, and each is saved before it counts."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from misfortune.errors import MisfortuneError
from misfortune.games.match import Kind, Match, Turn
from misfortune.moves import Move
from misfortune_bot import clock
from misfortune_bot.caches import Recent
from misfortune_bot.storage.games import Games, Posted

CACHED_GAMES = 2000

Decide = Callable[[Match[Any]], Awaitable[Move | None]]
"""Given the game as it stands, the move to make, if any. It runs under the game's lock."""


class NoSuchGame(MisfortuneError):
    def __init__(self) -> None:
        super().__init__("I no longer have that game. Start a new one.")


@dataclass
class Session:
    id: int
    match: Match[Any] | None = None  # as last known
    in_doubt: bool = False  # whether the database may know better
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # The rest is for showing it.
    board: Posted | None = None
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    drawing_privately: asyncio.Lock = field(default_factory=asyncio.Lock)
    repost: bool = False

    @property
    def trusted(self) -> Match[Any] | None:
        """A daily goes with its player from server to server, and so from process to process."""
        travels = self.match and self.match.kind is Kind.DAILY
        return None if self.in_doubt or travels else self.match


class Sessions:
    def __init__(self, games: Games) -> None:
        self._games = games
        # Held in memory, so that chat costs no query and guesses reach the lock in order.
        self.channels: dict[int, int] = {}
        # The cache may drop a session that is still in use, and there must never be two.
        self._cache: Recent[int, Session] = Recent(CACHED_GAMES)
        self._alive: WeakValueDictionary[int, Session] = WeakValueDictionary()

    async def open(self) -> None:
        self.channels = await self._games.held_channels()

    def session(self, game_id: int) -> Session:
        session = self._alive.get(game_id) or self._alive.setdefault(game_id, Session(game_id))
        return self._cache.put(game_id, session)

    async def get(self, game_id: int) -> Match[Any]:
        """The game as last saved, without waiting for a move that is being thought about."""
        session = self.session(game_id)
        if session.trusted:
            return session.trusted
        async with session.lock:
            return await self._load(session)

    async def start(self, match: Match[Any]) -> int:
        """Returns the id of the channel's game: this one, unless another got there first."""
        if match.holds_channel:
            running = self.channels.setdefault(match.channel_id, match.id)
            if running != match.id:
                return running
        session = self.session(match.id)
        async with session.lock:
            try:
                await self._games.add(match)
            except BaseException:
                self._index(match, holds=False)
                raise
            session.in_doubt = True  # the event may be a repeat, and the game further on
            await self._load(session)
        return match.id

    async def play(self, game_id: int, event_id: int | None, decide: Decide | None) -> bool:
        """Makes any moves that the clock owes, then the one decided. True if that was made."""
        session = self.session(game_id)
        async with session.lock:
            match = await self._load(session)
            while (deadline := match.deadline) and deadline.at <= clock.now():
                match = await self._save(session, match.after(deadline))
            # Ids follow the clock, so an event with a lower one was meant for an earlier game.
            stale = event_id and (event_id <= match.id or match.has_seen(event_id))
            if decide and not (stale or match.game.over) and (move := await decide(match)):
                await self._save(session, match.after(Turn(move, clock.now(), event_id)))
                return True
            return False

    async def reload(self) -> None:
        """After the database has been changed from outside a game."""
        for session in list(self._alive.values()):
            async with session.lock:
                session.in_doubt = True

    async def _load(self, session: Session) -> Match[Any]:
        if session.trusted:
            return session.trusted
        if not (stored := await self._games.load(session.id)):
            raise NoSuchGame
        match, board = stored
        session.match, session.in_doubt = match, False
        if session.board is None:
            # A board may have been posted and its id never saved: only a post finds it again.
            session.board = board
            session.repost |= board.drawn < len(match.turns)
        self._index(match, holds=match.holds_channel)
        return match

    async def _save(self, session: Session, match: Match[Any]) -> Match[Any]:
        try:
            await self._games.save_turn(match)
        except BaseException:
            session.in_doubt = True  # a commit can succeed and its reply be lost
            raise
        session.match = match
        self._index(match, holds=match.holds_channel)
        return match

    def _index(self, match: Match[Any], holds: bool) -> None:
        if holds:
            self.channels[match.channel_id] = match.id
        elif self.channels.get(match.channel_id) == match.id:
            del self.channels[match.channel_id]
