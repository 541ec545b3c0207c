"""Takes a checked copy of a running database, and loads a copy of either kind into either kind."""

import glob
import os
import re
import shutil
import sqlite3
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from sqlalchemy import Connection, create_engine, delete, exists, func, insert, or_, select

from misfortune_bot.config import HostError, Shards
from misfortune_bot.storage.address import Address, PostgreSQL
from misfortune_bot.storage.claim import Claim
from misfortune_bot.storage.database import Database, StorageError, known_revisions
from misfortune_bot.storage.tables import games, guilds, languages, lists, metadata

WAIT_SECONDS = 30  # for a lock
WHICH_DATABASE = "Run this where the bot runs, with the same MISFORTUNE_DATABASE_URL."
ROWS_AT_ONCE = 5000
ESCAPES = dict(zip("bfnrtv\\", "\b\f\n\r\t\v\\", strict=True))  # of PostgreSQL's COPY
IN_USE = or_(
    *(exists(each.select()) for each in (games, lists, languages)),
    exists().where(guilds.c.settings.is_not(None)),
)


def back_up(address: Address, target: Path) -> Counter[str]:
    """Returns the number of rows in each table of the copy. A failure leaves `target` as it was."""
    target = target.resolve()
    # The copy is made beside the target, so that it can take its place in one step.
    prefix = f".{target.name}.unfinished-"
    try:
        for left_by_a_kill in target.parent.glob(f"{glob.escape(prefix)}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        with TemporaryDirectory(dir=target.parent, prefix=prefix) as folder:
            copy = Path(folder, "copy")
            copy.touch(mode=0o600)  # it holds what players did
            if isinstance(address, Path):
                _refuse_live_files(address, target)
                rows = _copy_sqlite(address, copy)
            else:
                rows = _dump_postgresql(address, copy)
            if not rows["alembic_version"] or "games" not in rows:
                raise HostError(f"{address} has none of Misfortune's tables. {WHICH_DATABASE}")
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
            copy.replace(target)
    except OSError as error:
        raise HostError(f"Could not write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise HostError(f"Could not copy {address}: {error}.") from error
    return rows


def _refuse_live_files(database: Path, target: Path) -> None:
    if re.fullmatch(f"{re.escape(str(database))}(-wal|-shm|-journal|-shards-.*)?", str(target)) or (
        target.exists() and database.exists() and target.samefile(database)
    ):
        raise HostError(f"{target} is part of the database itself. Choose another name.")
    # SQLite would apply that log to the new copy, and ruin it.
    if Path(f"{target}-wal").exists():
        raise HostError(f"{target} is in use, or was: it has a -wal file. Choose another name.")


def _copy_sqlite(database: Path, copy: Path) -> Counter[str]:
    if not database.is_file():
        raise HostError(f"There is no database at {database}. {WHICH_DATABASE}")
    # Unlike the default, this mode never creates a file.
    uri = f"{database.as_uri()}?mode=rw"
    with closing(sqlite3.connect(copy)) as copied:
        with closing(sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True)) as source:
            source.backup(copied)
        copied.execute("PRAGMA journal_mode=DELETE")  # so that the backup is one file
        if (verdict := copied.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise HostError(f"The copy of {database} is damaged: {verdict}")
        rows: Counter[str] = Counter()
        for (name,) in copied.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            [rows[name]] = copied.execute(f'SELECT count(*) FROM "{name}"').fetchone()
    return rows


def _dump_postgresql(address: PostgreSQL, copy: Path) -> Counter[str]:
    if not (shutil.which("pg_dump") and shutil.which("pg_restore")):
        raise HostError(
            "A backup of PostgreSQL needs pg_dump and pg_restore. Install its client programs "
            "(on Debian: apt install postgresql-client), or run this where they are:\n"
            f"pg_dump --format=custom --file=FILE {address}"
        )
    # Anyone on the machine can read a program's arguments, so the password goes apart.
    secret = {"PGPASSWORD": address.password} if address.password else {}
    dump = ["pg_dump", "--format=custom", "--no-password", f"--file={copy}", address.for_libpq]
    list(_output(dump, secret))
    return Counter({table: sum(1 for _ in rows) for table, _, rows in _dumped_tables(copy)})


def _output(command: list[str], variables: dict[str, str]) -> Iterator[bytes]:
    """Runs a program and yields its lines, then raises HostError if it failed."""
    with TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command, env=os.environ | variables, stdout=subprocess.PIPE, stderr=errors
        ) as program:
            try:
                yield from program.stdout or ()
            except BaseException:
                program.kill()  # If we are stopped, it must not go on writing.
                raise
        if program.returncode:
            errors.seek(0)
            raise HostError(f"{command[0]} failed:\n{errors.read().strip()}")


def _dumped_tables(dump: Path) -> Iterator[tuple[str, list[str], Iterator[bytes]]]:
    """Yields each table of a dump, its columns and its rows: the lines from `COPY` to `\\.`."""
    if not shutil.which("pg_restore"):
        raise HostError("That backup needs pg_restore (on Debian: apt install postgresql-client).")
    lines = _output(["pg_restore", "--data-only", "--file=-", str(dump)], {})
    for line in lines:
        if copy := re.match(r"COPY \S+\.(\S+) \((.*)\)", line.decode(errors="replace")):
            rows = takewhile(lambda row: row.rstrip() != rb"\.", lines)
            yield copy[1], re.findall(r"\w+", copy[2]), rows


async def restore(backup: Path, url: str, *, replace: bool) -> Counter[str]:
    """Returns the number of rows in each table. It is one transaction, so it does all or none."""
    target = Database(url)
    try:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(target.close)
            source = Path(stack.enter_context(TemporaryDirectory()), "copy.db")
            await _as_current_sqlite(backup, source)
            keeping = await stack.enter_async_context(Claim(target.address, Shards()).held())
            connection = await stack.enter_async_context(target.upgrading())
            if not replace and await connection.scalar(select(IN_USE)):
                raise HostError(
                    f"{target.address} has games, lists or settings already. "
                    "To erase them, add --replace."
                )
            rows = await connection.run_sync(_replace_rows, source)
            if keeping.done():
                await keeping  # A bot has started meanwhile, so this raises.
            return rows
    except (StorageError, sqlite3.Error, OSError) as error:
        raise HostError(f"Could not restore {backup}: {error}") from error


async def _as_current_sqlite(backup: Path, copy: Path) -> None:
    """Makes a SQLite copy of the backup, at this release's revision."""
    with backup.open("rb") as file:
        is_dump = file.read(5) == b"PGDMP"
    database = Database(f"sqlite:///{copy}")
    try:
        if is_dump:
            tables = _dumped_tables(backup)
            versions = (
                row for name, _, rows in tables if name == "alembic_version" for row in rows
            )
            revision: str | None = next(versions, b"").decode().strip()
        else:
            _copy_sqlite(backup.resolve(), copy)
            revision = await database.revision()
        if revision not in known_revisions():
            raise HostError(f"{backup} is no backup of Misfortune's, or is from a newer release.")
        if is_dump:
            await database.open(revision)
            _load_dump(backup, copy)
        await database.open()
    finally:
        await database.close()


def _load_dump(dump: Path, copy: Path) -> None:
    def value(text: str, kind: str) -> str | bool | None:
        plain = re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), text)
        return None if text == r"\N" else text == "t" if kind == "BOOLEAN" else plain

    with closing(sqlite3.connect(copy)) as connection, connection:
        for name, columns, lines in _dumped_tables(dump):
            if name in metadata.tables:  # A shared database may have other programs' tables too.
                kinds = {row[1]: row[2] for row in connection.execute(f"PRAGMA table_info({name})")}
                texts = (line.decode().removesuffix("\n").split("\t") for line in lines)
                rows = ([*map(value, row, map(kinds.__getitem__, columns))] for row in texts)
                marks = ", ".join("?" * len(columns))
                adding = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({marks})"
                connection.executemany(adding, rows)


def _replace_rows(target: Connection, source: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for table in reversed(metadata.sorted_tables):
        target.execute(delete(table))
    engine = create_engine(f"sqlite:///{source}")
    with engine.connect() as reading:
        for table in metadata.sorted_tables:
            for rows in reading.execute(select(table)).mappings().partitions(ROWS_AT_ONCE):
                target.execute(insert(table), list(map(dict, rows)))
            count = select(func.count()).select_from(table)
            counts[table.name] = reading.scalar(count) or 0
            if target.scalar(count) != counts[table.name]:
                raise HostError(f"The copy of the table {table.name} lost rows.")
    engine.dispose()
    return counts
