"""The connection, and all that differs between SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

import alembic.command
import alembic.config
import alembic.util
from sqlalchemy import URL, Connection, Executable, Row, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from misfortune.errors import MisfortuneError

WAIT_SECONDS = 10  # for a lock, a connection or an answer
MIGRATION_LOCK = 0x6D697366  # any number, if every process uses the same
DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class StorageError(Exception):
    """The database is locked, full or away. Its message is for the log, not for players."""


class Database:
    def __init__(self, url: str) -> None:
        self._url = _parse(url)
        self._sqlite = self._url.get_backend_name() == "sqlite"
        try:
            self._engine = create_async_engine(
                self._url,
                connect_args={"timeout": WAIT_SECONDS},
                pool_timeout=WAIT_SECONDS,
                pool_pre_ping=not self._sqlite,
                hide_parameters=True,  # they hold what people typed
            )
        except ImportError:
            raise MisfortuneError('PostgreSQL needs its extra: pip install ".[postgres]"') from None
        # SQLite has one writer at a time, and a queue here is fairer than its own polling.
        self._writer: AbstractAsyncContextManager[None] = (
            asyncio.Lock() if self._sqlite else nullcontext()
        )
        if self._sqlite:
            event.listen(self._engine.sync_engine, "connect", _set_up_sqlite)

    def __str__(self) -> str:
        """Where it is, without the password."""
        url = self._url
        if self._sqlite:
            return str(url.database)
        return URL.create(
            "postgresql", url.username, None, url.host, url.port, url.database
        ).render_as_string()

    async def open(self, revision: str = "head") -> None:
        """Creates or upgrades the tables. Of processes that start together, one does it."""
        try:
            async with self.transaction() as connection:
                await connection.exec_driver_sql(
                    "BEGIN IMMEDIATE"
                    if self._sqlite
                    else f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
                )
                await connection.run_sync(_migrate, revision)
        except StorageError as error:
            raise MisfortuneError(
                f"Could not open the database at {self}: {error}\nCheck MISFORTUNE_DATABASE_URL."
            ) from error
        except alembic.util.CommandError as error:
            raise MisfortuneError(
                f"The database at {self} was written by a newer Misfortune. Upgrade this one."
            ) from error

    async def close(self) -> None:
        await self._engine.dispose()

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self._connection() as connection:
            return (await connection.execute(query)).all()

    async def value(self, query: Executable) -> Any:
        """The first column of the first row, or None."""
        async with self._connection() as connection:
            return await connection.scalar(query)

    async def write(self, *statements: Executable) -> None:
        """All of them or none."""
        async with self.transaction() as connection:
            for statement in statements:
                await connection.execute(statement)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._writer, self._connection() as connection, connection.begin():
            yield connection

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can be told what to do on a conflict."""
        return sqlite.insert(table) if self._sqlite else postgresql.insert(table)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._engine.connect() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:
            cause = getattr(error, "orig", error)
            raise StorageError(str(cause) or type(cause).__name__) from error


def _parse(text: str) -> URL:
    """A URL as people write it, as the async drivers want it."""
    try:
        url = make_url(text)
        url = url.set(drivername=DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise MisfortuneError(
            "MISFORTUNE_DATABASE_URL should look like sqlite:///misfortune.db "
            "or postgresql://user:password@host/name."
        ) from None
    if url.get_backend_name() == "sqlite":
        return url.set(database=str(Path(url.database or "").expanduser().resolve()))
    return url.set(query={"ssl" if k == "sslmode" else k: v for k, v in url.query.items()})


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _migrate(connection: Connection, revision: str) -> None:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "misfortune_bot.storage:migrations")
    alembic.command.upgrade(config, revision)
