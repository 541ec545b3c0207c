"""A checked copy of the database, taken while the bot runs."""

import os
import re
import shutil
import sqlite3
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from misfortune_bot.config import HostError
from misfortune_bot.storage.address import Address, PostgreSQL, SQLite

WAIT_SECONDS = 30  # for a lock
WHICH_DATABASE = "Run this where the bot runs, with the same MISFORTUNE_DATABASE_URL."


def back_up(address: Address, target: Path) -> Counter[str]:
    """Returns the number of rows in each table of the copy. A failure leaves `target` as it was."""
    target = target.resolve()
    try:
        # The copy is made beside the target, so that it can take its place in one step.
        with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
            copy = Path(folder, "copy")
            copy.touch(mode=0o600)  # it holds what players did
            if isinstance(address, SQLite):
                _refuse_live_files(address.path, target)
                rows = _copy_sqlite(address.path, copy)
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
        tables = copied.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return Counter(
            {
                name: copied.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0]
                for (name,) in tables
            }
        )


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
    return Counter({table: sum(1 for _ in rows) for table, _, rows in dumped_tables(copy)})


def _output(command: list[str], variables: dict[str, str]) -> Iterator[bytes]:
    """Runs a program and yields its lines, then raises HostError if it failed."""
    with TemporaryFile() as errors:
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
            raise HostError(
                f"{command[0]} failed:\n{errors.read().decode(errors='replace').strip()}"
            )


def dumped_tables(dump: Path) -> Iterator[tuple[str, list[str], Iterator[bytes]]]:
    """Yields each table of a dump, its columns and its rows: the lines from `COPY` to `\\.`."""
    lines = _output(["pg_restore", "--data-only", "--file=-", str(dump)], {})
    for line in lines:
        if copy := re.match(r"COPY \S+\.(\S+) \((.*)\)", line.decode(errors="replace")):
            rows = takewhile(lambda row: row.rstrip() != rb"\.", lines)
            yield copy[1], re.findall(r"\w+", copy[2]), rows
