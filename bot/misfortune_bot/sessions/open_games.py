"""The games being played. A game's lock orders its moves, and each is saved before it counts."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache
from discord.ext import commands

from misfortune.games.match import Match, Turn
from misfortune.moves import Act, Move
from misfortune.vocab.language import LISTS
from misfortune_bot import clock
from misfortune_bot.chat.delivery import Pacer
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.surfaces import ChannelSurface, Need
from misfortune_bot.locales import Refusal, _
from misfortune_bot.storage.games import Games
from misfortune_bot.tally import tally

CACHED_GAMES = 2000
CACHED_BYTES = 48 << 20
LATE_SECONDS = 60  # in which a guess was surely meant for the game that has just ended

M = TypeVar("M", bound=Match)
Decide = Callable[[Match], Awaitable[Move | None]]


@dataclass
class Session:
    id: int
    match: Match | None = None  # as last known
    size: int = CACHED_BYTES // CACHED_GAMES  # or that of a server's own words, if it is more
    in_doubt: bool = False  # whether the database may know better
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # The rest is for showing it.
    board: ChannelSurface | None = None
    drawing: dict[int, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))

    @property
    def trusted(self) -> Match | None:
        """A game with no channel belongs to no shard, so another process may change it."""
        match = self.match
        return match if match and match.has_channel and not self.in_doubt else None


class OpenGames:
    def __init__(self, bot: commands.AutoShardedBot, pacer: Pacer, games: Games) -> None:
        self._bot = bot
        self._pacer = pacer
        self._games = games
        # This is held in memory, so that chat costs no query and guesses reach the lock in order.
        self.channels: dict[int, int] = {}
        self.just_ended: TTLCache[int, int] = TTLCache(CACHED_GAMES, LATE_SECONDS)
        # The cache may drop a session that is still in use, and there must never be two.
        self._cache: LRUCache[int, Session] = LRUCache(CACHED_BYTES, lambda session: session.size)
        self._alive: WeakValueDictionary[int, Session] = WeakValueDictionary()

    def ended_in(self, channel_id: int) -> Match | None:
        """Returns the game that has just ended there, if it is still in memory."""
        session = self._alive.get(self.just_ended.get(channel_id, 0))
        return session.trusted if session and channel_id not in self.channels else None

    def session(self, game_id: int) -> Session:
        session = self._alive.get(game_id) or self._alive.setdefault(game_id, Session(game_id))
        self._cache[game_id] = session
        return session

    async def get(self, game_id: int) -> Match:
        """Returns the game as last saved, without waiting for a move that is being worked out."""
        session = self.session(game_id)
        if session.trusted:
            return session.trusted
        async with session.lock:
            return await self._load(session)

    async def start(self, match: Match) -> bool:
        """Saves a new game. Returns False if another has its channel."""
        if (
            match.holds_channel
            and self.channels.setdefault(match.start.channel_id, match.id) != match.id
        ):
            return False
        session = self.session(match.id)
        async with session.lock:
            try:
                await self._games.add(match)
            except BaseException:
                self._index(match, holds=False)
                raise
            session.in_doubt = True  # The event may be a repeat, and the game further on.
            await self._load(session)
        return True

    async def play(
        self, game_id: int, event_id: int | None = None, decide: Decide | None = None
    ) -> bool:
        """Makes any moves that the clock owes, then the one decided. Says if that was made."""
        session = self.session(game_id)
        async with session.lock:
            match = await self._load(session)
            while (deadline := match.deadline) and deadline.at <= clock.now():
                match = await self._save(session, match.after(deadline))
            fresh = event_id is None or match.is_new(event_id)
            if decide and fresh and not match.over and (move := await decide(match)):
                await self._save(session, match.after(Turn(move, clock.now(), event_id)))
                tally["guesses"] += move.act is Act.GUESS
                return True
            return False

    async def discard(self, game_id: int) -> None:
        """Erases a game, as if it had never started."""
        session = self.session(game_id)
        async with session.lock:
            await self._games.delete(game_id)
            session.in_doubt = True
            self._release(game_id)

    async def reload(self) -> None:
        """Distrusts every game in memory, after the database was changed from outside them."""
        for session in list(self._alive.values()):
            async with session.lock:
                session.in_doubt = True
        held = await self._games.held_channels()
        for game_id in set(self.channels.values()) ^ set(held.values()):
            with suppress(Refusal):
                await self.get(game_id)  # That frees its channel if it is gone, or takes it if new.

    async def _load(self, session: Session) -> Match:
        if session.trusted:
            return session.trusted
        if not (stored := await self._games.load(session.id)):
            self._release(session.id)
            raise Refusal(_("I no longer have that game. Start a new one."))
        match, posted = stored
        session.match, session.in_doubt = match, False
        if session.board is None:
            if match.start.list_name not in LISTS and (words := match.saved().lexicon):
                session.size = min(max(session.size, words.size), CACHED_BYTES)
                self._cache[session.id] = session
            place = Place(self._bot, match.start.guild_id, match.start.channel_id)
            save = partial(self._games.save_board, match.id)
            session.board = ChannelSurface(place, self._pacer, *posted, save)
            if posted.drawn < len(match.turns):
                # A board may have been posted and its id never saved: only a post finds it again.
                session.board.ask(Need.NEW_POST)
        self._index(match, holds=match.holds_channel)
        return match

    async def _save(self, session: Session, match: Match) -> Match:
        try:
            await self._games.save_turn(match)
        except BaseException:
            session.in_doubt = True  # A commit can succeed and its reply be lost.
            raise
        session.match = match
        self._index(match, holds=match.holds_channel)
        return match

    def _release(self, game_id: int) -> None:
        self.channels = {key: held for key, held in self.channels.items() if held != game_id}

    def _index(self, match: Match, holds: bool) -> None:
        channel_id = match.start.channel_id
        if holds:
            self.channels[channel_id] = match.id
        elif self.channels.get(channel_id) == match.id:
            self.just_ended[channel_id] = self.channels.pop(channel_id)


def of_kind(kind: type[M], match: Match) -> M:
    """Returns the game to a command or a press that is for one kind only."""
    if not isinstance(match, kind):
        raise Refusal(_("That does not work in this kind of game."))
    return match
