"""Shares out workers: servers take turns, and no server or member can hold them all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import NamedTuple

ELSEWHERE = -1


class Asker(NamedTuple):
    server: int = 0  # in a DM, the member's own id; where the bot is absent, `ELSEWHERE`
    member: int = 0


asker: ContextVar[Asker] = ContextVar("asker", default=Asker())  # noqa: B039
"""Whom the work in hand is for. The bot's own chores are one asker between them."""


class Turns:
    """A member has one place at most, and a server all but one."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._holders: list[Asker] = []
        # The servers stand here in the order of their turns.
        self._waiting: dict[int, list[tuple[Asker, asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        who, turn = asker.get(), asyncio.get_running_loop().create_future()
        self._waiting.setdefault(who.server, []).append((who, turn))
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._holders.remove(who)
            self._admit()

    def _admit(self) -> None:
        while len(self._holders) < self._places and (found := self._next()):
            who, turn = found
            queue = self._waiting.pop(who.server)
            queue.remove(found)
            if queue:
                self._waiting[who.server] = queue  # It goes to the back.
            if not turn.cancelled():
                self._holders.append(who)
                turn.set_result(None)

    def _next(self) -> tuple[Asker, asyncio.Future[None]] | None:
        servers = [holder.server for holder in self._holders]
        for server, queue in self._waiting.items():
            if servers.count(server) < max(1, self._places - 1):
                for who, turn in queue:
                    if who.member not in (holder.member for holder in self._holders):
                        return who, turn
        return None
