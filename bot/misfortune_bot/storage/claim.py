"""A process's claim on its shards, so that no two processes answer for one server.

A claim is a connection held open, so it ends with its process however that ends. A process makes
its own claim first and looks for rivals second: of two that start together, one sees the other.
"""

import asyncio
import glob
import logging
import random
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any

from misfortune_bot.config import HostError, Shards
from misfortune_bot.storage.address import Address, CannotOpen, PostgreSQL

TRIES, PAUSE_SECONDS = 5, (0.05, 0.3)
CHECK_SECONDS = 5
ANSWER_SECONDS = 10
LEASE_SECONDS = 30  # of silence, after which PostgreSQL ends the claim of a machine that is gone

log = logging.getLogger(__name__)


class Claim:
    def __init__(self, address: Address, shards: Shards) -> None:
        self._address, self._shards = address, shards
        self._open = ExitStack()  # Closing it gives up the claim.
        self._session: Any = None  # only with PostgreSQL
        self._mark = secrets.token_hex(4)  # A session of ours that was cut off may linger.

    @asynccontextmanager
    async def held(self) -> AsyncIterator[asyncio.Task[None]]:
        """Yields a task that keeps the claim, and that fails if a rival takes it in an outage.

        Raises HostError if another process already serves any of the same servers.
        """
        with self._open, ExitStack() as tasks:
            await self._take()
            keeping = asyncio.create_task(self._keep())
            tasks.callback(keeping.cancel)
            yield keeping

    async def _keep(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                if self._session:
                    await asyncio.wait_for(self._session.execute("SELECT 1"), ANSWER_SECONDS)
            except Exception:  # asyncpg's errors have no common base
                self._open.close()
                with suppress(CannotOpen):
                    await self._take()
                    log.info("Claimed shards %s again, after losing the database", self._shards)

    async def _take(self) -> None:
        address = self._address
        for _ in range(TRIES):
            try:
                if isinstance(address, Path):
                    rival = self._lock_file(address)
                else:
                    rival = await asyncio.wait_for(self._name_session(address), 2 * ANSWER_SECONDS)
            except Exception as error:
                self._open.close()
                raise CannotOpen(address, error) from error
            if not rival:
                return
            # The rival may be starting too, and backing off; or dead, and not yet missed.
            self._open.close()
            await asyncio.sleep(random.uniform(*PAUSE_SECONDS))
        theirs = "every shard" if rival == Shards() else f"shards {rival}"
        raise HostError(
            f"Another Misfortune is already serving {theirs} from {address}.\n"
            "Stop that one first. To run several, give each its own part in MISFORTUNE_SHARDS."
        )

    def _lock_file(self, database: Path) -> Shards | None:
        """Locks an empty file such as `misfortune.db-shards-0-3of8`, and returns any rival.

        The file is never deleted, since a rival could be about to lock it.
        """
        prefix = f"{database.name}-shards-"
        ours = database.with_name(prefix + str(self._shards).replace("/", "of"))
        if not _lock(ours, self._open):
            return self._shards
        for file in set(database.parent.glob(f"{glob.escape(prefix)}*")) - {ours}:
            theirs = Shards.parse(file.name.removeprefix(prefix).replace("of", "/"))
            with ExitStack() as briefly:
                if theirs and theirs.overlaps(self._shards) and not _lock(file, briefly):
                    return theirs
        return None

    async def _name_session(self, server: PostgreSQL) -> Shards | None:
        """Opens a session named `misfortune-shards 0-3/8 MARK`, and returns any rival.

        The name lasts for a transaction that is left open, and so holds behind a connection pooler
        too. That transaction keeps no snapshot, so it does not hold up vacuuming.
        """
        import asyncpg  # type: ignore[import-untyped]

        self._session = await asyncpg.connect(**server.connect_options(ANSWER_SECONDS))
        self._open.callback(self._session.terminate)
        await self._session.execute(
            "BEGIN ISOLATION LEVEL READ COMMITTED;"
            f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE_SECONDS}s';"
            f"SET LOCAL application_name = 'misfortune-shards {self._shards} {self._mark}'"
        )
        rows = await self._session.fetch(
            "SELECT split_part(application_name, ' ', 2) FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name"
            f" LIKE 'misfortune-shards %' AND application_name NOT LIKE '% {self._mark}'"
        )
        await self._session.execute("SELECT 1")  # which drops that query's snapshot
        claims = filter(None, (Shards.parse(text) for (text,) in rows))
        return next(filter(self._shards.overlaps, claims), None)


def _lock(file: Path, holder: ExitStack) -> bool:
    """Takes SQLite's own lock until `holder` closes. Returns False if another process has it."""
    connection = holder.enter_context(closing(sqlite3.connect(file, timeout=0)))
    try:
        connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True
