"""Loads a backup of either kind of database into either kind."""

import asyncio
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, create_engine, delete, exists, func, insert, or_, select

from misfortune_bot.config import HostError, Shards
from misfortune_bot.storage.backup import dumped_tables
from misfortune_bot.storage.claim import Claim
from misfortune_bot.storage.database import Database, StorageError, known_revisions
from misfortune_bot.storage.tables import games, guilds, languages, lists, metadata

AT_ONCE = 5000  # rows
ESCAPES = dict(zip("bfnrtv\\", "\b\f\n\r\t\v\\", strict=True))  # of PostgreSQL's COPY
IN_USE = or_(
    *(exists(each.select()) for each in (games, lists, languages)),
    exists().where(guilds.c.settings.is_not(None)),
)


async def restore(backup: Path, url: str, *, replace: bool) -> Counter[str]:
    """Returns the number of rows in each table. It is one transaction, so it does all or none."""
    target = Database(url)
    claim = Claim(target.address, Shards())
    try:
        with TemporaryDirectory() as folder:
            source = await _up_to_date(backup, Path(folder, "copy.db"))
            async with claim.held(), target.upgrading() as connection:
                keeping = asyncio.create_task(claim.keep())
                if not replace and await connection.scalar(select(IN_USE)):
                    raise HostError(
                        f"{target.address} has games, lists or settings already. "
                        "To erase them, add --replace."
                    )
                rows = await connection.run_sync(_copy, source)
                keeping.cancel()
    except (StorageError, sqlite3.Error, OSError) as error:
        raise HostError(f"Could not restore {backup}: {error}") from error
    finally:
        await target.close()
    return rows


async def _up_to_date(backup: Path, copy: Path) -> Path:
    """Makes a SQLite copy of the backup, at this release's revision."""
    with backup.open("rb") as file:
        is_dump = file.read(5) == b"PGDMP"
    if not is_dump:  # A copy of the file alone would miss any log that is beside it.
        with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(copy)) as copied:
            source.backup(copied)
    elif not shutil.which("pg_restore"):
        raise HostError("That backup needs pg_restore (on Debian: apt install postgresql-client).")
    database = Database(f"sqlite:///{copy}")
    try:
        revision = _revision_of(backup) if is_dump else await database.revision()
        if revision not in known_revisions():
            raise HostError(f"{backup} is no backup of Misfortune's, or is from a newer release.")
        await database.open(revision)
        if is_dump:
            _load(backup, copy)
        await database.open()
    finally:
        await database.close()
    return copy


def _revision_of(dump: Path) -> str | None:
    versions = (list(rows) for name, _, rows in dumped_tables(dump) if name == "alembic_version")
    return next((row.decode().strip() for rows in versions for row in rows), None)


def _load(dump: Path, copy: Path) -> None:
    def value(text: str, kind: str) -> str | bool | None:
        plain = re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), text)
        return None if text == r"\N" else text == "t" if kind == "BOOLEAN" else plain

    with closing(sqlite3.connect(copy)) as connection, connection:
        for name, columns, lines in dumped_tables(dump):
            if name in metadata.tables:  # A shared database may have other programs' tables too.
                kinds = {row[1]: row[2] for row in connection.execute(f"PRAGMA table_info({name})")}
                texts = (line.decode().removesuffix("\n").split("\t") for line in lines)
                rows = ([*map(value, row, map(kinds.__getitem__, columns))] for row in texts)
                marks = ", ".join("?" * len(columns))
                adding = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({marks})"
                connection.executemany(adding, rows)


def _copy(target: Connection, source: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for table in reversed(metadata.sorted_tables):
        target.execute(delete(table))
    engine = create_engine(f"sqlite:///{source}")
    with engine.connect() as reading:
        for table in metadata.sorted_tables:
            for rows in reading.execute(select(table)).mappings().partitions(AT_ONCE):
                target.execute(insert(table), list(map(dict, rows)))
            count = select(func.count()).select_from(table)
            counts[table.name] = reading.scalar(count) or 0
            if target.scalar(count) != counts[table.name]:
                raise HostError(f"The copy of the table {table.name} lost rows.")
    engine.dispose()
    return counts
