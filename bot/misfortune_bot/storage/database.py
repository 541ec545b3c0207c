"""The connection, and all that differs between SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import alembic.command
import alembic.config
import alembic.util
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Executable, Row, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from misfortune_bot.config import HostError
from misfortune_bot.storage.address import Address, CannotOpen, parse_address

WAIT_SECONDS = 10  # for a lock or a connection; an answer gets three times as long
READERS = 4  # connections; one more is kept for writing
OPENING_TRIES = 5
MIGRATION_LOCK = 0x6D697366  # any number, if every process uses the same
# Behind a pooler each transaction may get another session, which has no statement of ours.
UNNAMED = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": str}


class StorageError(Exception):
    """The database failed. Its message is for the log, not for players."""


class Outage(StorageError):
    """The database is locked, full or away, so no statement would have done better."""


class Bound(NamedTuple):
    """A statement that is built once, with the values for this use of it."""

    statement: Executable
    values: Mapping[str, Any]


Batch = list[tuple[list[Bound], asyncio.Future[None]]]
"""Writes that share a commit, each with the future that its caller waits for."""


class Database:
    def __init__(self, url: str) -> None:
        self.address = parse_address(url)
        self._sqlite = isinstance(self.address, Path)
        engine = partial(
            create_async_engine,
            pool_size=READERS + 1,
            max_overflow=0,
            hide_parameters=True,  # they hold what people typed
        )
        if isinstance(self.address, Path):
            file = URL.create("sqlite+aiosqlite", database=str(self.address))
            self._engine = engine(file, connect_args={"timeout": WAIT_SECONDS})
            event.listen(self._engine.sync_engine, "connect", _set_up_sqlite)
        else:
            options = self.address.connect_options(WAIT_SECONDS) | UNNAMED
            self._engine = engine("postgresql+asyncpg://", connect_args=options, pool_pre_ping=True)
        self._readers = asyncio.Semaphore(READERS)  # a fair queue, which the pool's is not
        self._waiting: Batch = []
        self._saving: asyncio.Task[None] | None = None
        self.unscrubbed = True  # The last process may have stopped before it could scrub.

    async def open(self, revision: str = "head") -> None:
        """Creates or upgrades the tables. Of processes that start together, one does it."""
        for tries_left in reversed(range(OPENING_TRIES)):
            try:
                async with self.upgrading(revision):
                    return
            except StorageError as error:
                # Of two that put a new SQLite file in WAL mode at once, one fails with no wait.
                if "is locked" not in str(error) or not tries_left:
                    raise CannotOpen(self.address, error) from error
                await asyncio.sleep(0.2)

    async def revision(self) -> str | None:
        """Returns the tables' revision, or None if there are none. It creates nothing."""
        if isinstance(self.address, Path) and not self.address.exists():
            return None
        async with self._guarded(), self._engine.connect() as connection:
            return await connection.run_sync(
                lambda plain: MigrationContext.configure(plain).get_current_revision()
            )

    @asynccontextmanager
    async def upgrading(self, revision: str = "head") -> AsyncIterator[AsyncConnection]:
        """Upgrades the tables, in one transaction with whatever is done inside."""
        lock = f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        async with self.transaction(timed=False) as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE" if self._sqlite else lock)
            await connection.run_sync(_migrate, revision, self.address)
            yield connection

    async def close(self) -> None:
        if self._saving:
            await asyncio.wait([self._saving])
        await self._engine.dispose()

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self._guarded(), self._readers, self._engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def value(self, query: Executable) -> Any:
        """Returns the first column of the first row, or None."""
        async with self._guarded(), self._readers, self._engine.connect() as connection:
            return await connection.scalar(query)

    async def write(self, *statements: Executable | Bound) -> None:
        """Runs all of the statements or none, and returns once they are committed.

        A commit waits for the disk, and a hundred cost little more than one. So all that is asked
        for during one commit shares the next. When the bot is quiet, nothing waits for company.
        """
        saved = asyncio.get_running_loop().create_future()
        write = [each if isinstance(each, Bound) else Bound(each, {}) for each in statements]
        self._waiting.append((write, saved))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_waiting())
        await saved

    async def _save_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._save(batch)

    async def _save(self, batch: Batch) -> None:
        """Commits a batch. If one write may be to blame for a failure, each half is tried alone."""
        alike = defaultdict(list)  # Writes that differ only in their values run as one.
        for write, _ in batch:
            alike[tuple((bound.statement, *bound.values) for bound in write)].append(write)
        failure = None
        try:
            async with self.transaction() as connection:
                for group in alike.values():
                    for uses in zip(*group, strict=True):
                        await connection.execute(uses[0].statement, [use.values for use in uses])
        except Exception as error:
            failure = error
        if failure and not isinstance(failure, Outage) and (half := len(batch) // 2):
            await self._save(batch[:half])
            await self._save(batch[half:])
        for saved in (saved for _, saved in batch if not saved.done()):
            if failure:
                saved.set_exception(failure)
            else:
                saved.set_result(None)

    @asynccontextmanager
    async def transaction(self, *, timed: bool = True) -> AsyncIterator[AsyncConnection]:
        async with self._guarded(timed), self._engine.begin() as connection:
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
        if isinstance(self.address, Path):
            emptied = await asyncio.to_thread(_empty_log, self.address)
            self.unscrubbed |= not emptied

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Returns an insert that can be told what to do on a conflict."""
        return sqlite.insert(table) if self._sqlite else postgresql.insert(table)

    def upsert(self, table: Table, **row: Any) -> Executable:
        """Returns what adds the row, or else changes the one that has its key."""
        adding = self.insert(table).values(row)
        return adding.on_conflict_do_update(index_elements=table.primary_key, set_=row)

    @asynccontextmanager
    async def _guarded(self, timed: bool = True) -> AsyncIterator[None]:
        # A network can fall silent for ever. SQLite always answers, and cannot be interrupted.
        seconds = 3 * WAIT_SECONDS if timed and not self._sqlite else None
        try:
            async with asyncio.timeout(seconds):
                yield
        except (exc.SQLAlchemyError, OSError) as error:
            lost = getattr(error, "connection_invalidated", False)
            unusable = lost or isinstance(error, exc.OperationalError | exc.InterfaceError)
            kind = Outage if unusable or not isinstance(error, exc.StatementError) else StorageError
            cause = getattr(error, "orig", error)
            raise kind(str(cause) or type(cause).__name__) from error


def _empty_log(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # This copies, and locks no one out.
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return False


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def known_revisions() -> list[str]:
    """Returns the revisions that this release can open, newest first."""
    scripts = ScriptDirectory(Path(__file__).with_name("migrations"))
    return [script.revision for script in scripts.walk_revisions()]


def _migrate(connection: Connection, revision: str, address: Address) -> None:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "misfortune_bot.storage:migrations")
    try:
        alembic.command.upgrade(config, revision)
    except alembic.util.CommandError as error:
        raise HostError(
            f"The database at {address} was written by a newer Misfortune. Upgrade this one."
        ) from error
