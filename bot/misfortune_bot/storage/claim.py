"""A process's claim on its shards, so that no two processes answer for one server.

A claim is a connection held open, so it ends with its process however that ends. A process makes
its own claim first and looks for rivals second: of two that start together, one sees the other.
"""

import asyncio
import logging
import random
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from misfortune_bot.config import HostError, Shards
from misfortune_bot.storage.address import Address, PostgreSQL, SQLite, cannot_open

TRIES = 5
CHECK_SECONDS = 5
ANSWER_SECONDS = 10
LEASE_SECONDS = 30  # of silence, after which PostgreSQL ends the claim of a machine that is gone

log = logging.getLogger(__name__)


class Unreachable(Exception):
    """The database could not be asked who holds a claim."""


class Claim:
    def __init__(self, address: Address, shards: Shards) -> None:
        self._address, self._shards = address, shards
        self._hold = (
            LockedFile(address, shards)
            if isinstance(address, SQLite)
            else NamedSession(address, shards)
        )

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Raises HostError if another process serves any of the same servers."""
        try:
            await self._take()
            yield
        except Unreachable as error:
            raise cannot_open(self._address, error) from error
        finally:
            self._hold.release()

    async def keep(self) -> None:
        """Renews the claim after each outage, and raises HostError if a rival got there first."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if not await self._hold.stands():
                with suppress(Unreachable):
                    await self._take()
                    log.info("Claimed shards %s again, after losing the database", self._shards)

    async def _take(self) -> None:
        for _ in range(TRIES):
            if not (rival := await self._hold.take()):
                return
            # The rival may be starting too, and backing off; or dead, and not yet missed.
            self._hold.release()
            await asyncio.sleep(random.uniform(0.05, 0.3))
        theirs = "every shard" if rival == Shards() else f"shards {rival}"
        raise HostError(
            f"Another Misfortune is already serving {theirs} from {self._address}.\n"
            "Stop that one first. To run several, give each its own part in MISFORTUNE_SHARDS."
        )


class LockedFile:
    """SQLite's own lock, on an empty file such as `misfortune.db-shards-0-3of8`.

    The file is never deleted, since a rival could be about to lock it.
    """

    def __init__(self, address: SQLite, shards: Shards) -> None:
        self._folder, self._prefix = address.path.parent, f"{address.path.name}-shards-"
        self._shards = shards
        self._connection: sqlite3.Connection | None = None

    async def take(self) -> Shards | None:
        """Makes the claim, and returns a rival's shards if there is one."""
        try:
            self._connection = self._lock(self._shards)
            if not self._connection:
                return self._shards
            for shards in self._ever_claimed():
                if shards != self._shards and shards.overlaps(self._shards):
                    if not (probe := self._lock(shards)):
                        return shards
                    probe.close()
        except (sqlite3.Error, OSError) as error:
            raise Unreachable(error) from error
        return None

    async def stands(self) -> bool:
        return self._connection is not None

    def release(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _ever_claimed(self) -> list[Shards]:
        names = [file.name for file in self._folder.iterdir() if file.name.startswith(self._prefix)]
        texts = [name.removeprefix(self._prefix).replace("of", "/") for name in names]
        return list(filter(None, map(Shards.read, texts)))

    def _lock(self, shards: Shards) -> sqlite3.Connection | None:
        path = self._folder / (self._prefix + str(shards).replace("/", "of"))
        connection = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise
        return connection


class NamedSession:
    """A PostgreSQL session named `misfortune-shards 0-3/8 MARK`, which every other can see.

    The name lasts for a transaction that is left open, and so holds behind a connection pooler
    too. That transaction keeps no snapshot, so it does not hold up vacuuming.
    """

    def __init__(self, address: PostgreSQL, shards: Shards) -> None:
        self._address, self._shards = address, shards
        self._mark = secrets.token_hex(4)  # a session of ours that was cut off may linger
        self._connection: Any = None

    async def take(self) -> Shards | None:
        """Makes the claim, and returns a rival's shards if there is one."""
        import asyncpg  # type: ignore[import-untyped]

        async with self._guarded(2 * ANSWER_SECONDS):
            options = self._address.connect_options(ANSWER_SECONDS)
            self._connection = await asyncpg.connect(**options)
            await self._connection.execute(
                "BEGIN ISOLATION LEVEL READ COMMITTED;"
                f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE_SECONDS}s';"
                f"SET LOCAL application_name = 'misfortune-shards {self._shards} {self._mark}'"
            )
            rows = await self._connection.fetch(
                "SELECT split_part(application_name, ' ', 2) FROM pg_stat_activity"
                " WHERE datname = current_database() AND application_name"
                f" LIKE 'misfortune-shards %' AND application_name NOT LIKE '% {self._mark}'"
            )
            await self._connection.execute("SELECT 1")  # which drops that query's snapshot
        claims = filter(None, (Shards.read(text) for (text,) in rows))
        return next(filter(self._shards.overlaps, claims), None)

    async def stands(self) -> bool:
        if self._connection:
            with suppress(Unreachable):
                async with self._guarded(ANSWER_SECONDS):
                    await self._connection.execute("SELECT 1")
        return self._connection is not None

    def release(self) -> None:
        if self._connection:
            self._connection.terminate()
            self._connection = None

    @asynccontextmanager
    async def _guarded(self, seconds: float) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except Exception as error:  # asyncpg's errors have no common base
            self.release()
            raise Unreachable(str(error) or type(error).__name__) from error
