"""The connection, and all that differs between SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import alembic.command
import alembic.config
import alembic.util
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Executable, Row, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import (
    DBAPIError,
    InterfaceError,
    OperationalError,
    SQLAlchemyError,
    StatementError,
)
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from misfortune_bot.config import HostError
from misfortune_bot.storage.address import SQLite, cannot_open, parse_address
from misfortune_bot.storage.batches import Batches

WAIT_SECONDS = 10  # for a lock or a connection; an answer gets three times as long
READERS = 4  # connections; one more is kept for writing
OPENING_TRIES = 5
MIGRATION_LOCK = 0x6D697366  # any number, if every process uses the same
# Behind a pooler each transaction may get another session, which has no statement of ours.
UNNAMED = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": str}


class StorageError(Exception):
    """The database failed. Its message is for the log, not for players."""


class Outage(StorageError):
    """It is locked, full or away, so no statement would have done better."""


class Step(NamedTuple):
    """A statement that is built once, with the values for this use of it."""

    statement: Executable
    values: Mapping[str, Any]


class Database:
    def __init__(self, url: str) -> None:
        self.address = parse_address(url)
        self._sqlite = isinstance(self.address, SQLite)
        self._engine = create_async_engine(
            self.address.engine_url,
            connect_args=self.address.connect_options(WAIT_SECONDS)
            | ({} if self._sqlite else UNNAMED),
            pool_size=READERS + 1,
            max_overflow=0,
            pool_pre_ping=not self._sqlite,
            hide_parameters=True,  # they hold what people typed
        )
        self._readers = asyncio.Semaphore(READERS)  # a fair queue, which the pool's is not
        self._writes = Batches(self._commit, Outage)
        self.unscrubbed = True  # The last process may have stopped before it could.
        if self._sqlite:
            event.listen(self._engine.sync_engine, "connect", _set_up_sqlite)

    async def open(self, revision: str = "head") -> None:
        """Creates or upgrades the tables. Of processes that start together, one does it."""
        try:
            await self._upgrade(revision)
        except StorageError as error:
            raise cannot_open(self.address, error) from error
        except alembic.util.CommandError as error:
            raise HostError(
                f"The database at {self.address} was written by a newer Misfortune. "
                "Upgrade this one."
            ) from error

    async def revision(self) -> str | None:
        """Returns the tables' revision, or None if there are none. It creates nothing."""
        if isinstance(self.address, SQLite) and not self.address.path.exists():
            return None
        async with self._guarded(), self._engine.connect() as connection:
            return await connection.run_sync(
                lambda plain: MigrationContext.configure(plain).get_current_revision()
            )

    async def _upgrade(self, revision: str, tries: int = OPENING_TRIES) -> None:
        try:
            async with self.upgrading(revision):
                pass
        except StorageError as error:
            # Of two that put a new SQLite file in WAL mode at once, one is refused with no wait.
            if "is locked" not in str(error) or tries == 1:
                raise
            await asyncio.sleep(0.2)
            await self._upgrade(revision, tries - 1)

    @asynccontextmanager
    async def upgrading(self, revision: str = "head") -> AsyncIterator[AsyncConnection]:
        """Upgrades the tables, in one transaction with whatever is done inside."""
        lock = f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        async with self.transaction(hurried=False) as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else lock)
            await connection.run_sync(_migrate, revision)
            yield connection

    async def close(self) -> None:
        await self._writes.finish()
        await self._engine.dispose()

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self._guarded(), self._readers, self._engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def value(self, query: Executable) -> Any:
        """The first column of the first row, or None."""
        async with self._guarded(), self._readers, self._engine.connect() as connection:
            return await connection.scalar(query)

    async def write(self, *steps: Executable | Step) -> None:
        """All of them or none, committed before it returns."""
        await self._writes.add([s if isinstance(s, Step) else Step(s, {}) for s in steps])

    async def _commit(self, writes: list[list[Step]]) -> None:
        """Writes that differ only in their values run each statement once between them."""
        alike = defaultdict(list)
        for write in writes:
            alike[tuple((step.statement, *step.values) for step in write)].append(write)
        async with self.transaction() as connection:
            for group in alike.values():
                for steps in zip(*group, strict=True):
                    await connection.execute(steps[0].statement, [step.values for step in steps])

    @asynccontextmanager
    async def transaction(self, *, hurried: bool = True) -> AsyncIterator[AsyncConnection]:
        async with self._guarded(hurried), self._engine.begin() as connection:
            if not self._sqlite:  # or, were the line to go dead, it would keep our rows locked
                await connection.exec_driver_sql(
                    f"SET LOCAL idle_in_transaction_session_timeout = '{3 * WAIT_SECONDS}s'"
                )
            yield connection

    async def scrub(self) -> None:
        """Empties SQLite's log, which holds deleted rows until it is written over.

        It waits for no one, since every writer would wait with it. If a backup is reading, the
        log stays `unscrubbed`, for the sweep to try again.
        """
        self.unscrubbed = False
        if isinstance(self.address, SQLite):
            emptied = await asyncio.to_thread(_empty_log, self.address.path)
            self.unscrubbed |= not emptied

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can be told what to do on a conflict."""
        return sqlite.insert(table) if self._sqlite else postgresql.insert(table)

    @asynccontextmanager
    async def _guarded(self, hurried: bool = True) -> AsyncIterator[None]:
        # A network can fall silent for ever. SQLite always answers, and cannot be interrupted.
        seconds = 3 * WAIT_SECONDS if hurried and not self._sqlite else None
        try:
            async with asyncio.timeout(seconds):
                yield
        except (SQLAlchemyError, OSError) as error:
            cause = getattr(error, "orig", error)
            kind = Outage if _is_outage(error) else StorageError
            raise kind(str(cause) or type(cause).__name__) from error


def _is_outage(error: Exception) -> bool:
    if not isinstance(error, StatementError):
        return True
    lost = isinstance(error, DBAPIError) and error.connection_invalidated
    return lost or isinstance(error, OperationalError | InterfaceError)


def _empty_log(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # This copies, and locks no one out.
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return False


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def known_revisions() -> list[str]:
    """Returns the revisions that this release can open, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_alembic()).walk_revisions()]


def _migrate(connection: Connection, revision: str) -> None:
    alembic.command.upgrade(_alembic(connection), revision)


def _alembic(connection: Connection | None = None) -> alembic.config.Config:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "misfortune_bot.storage:migrations")
    return config
