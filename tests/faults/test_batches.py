"""Writes that share a commit must not share a fate, unless the database itself fails."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, insert, select
from sqlalchemy.engine import Engine

from misfortune_bot.storage.database import Bound, Database, StorageError
from misfortune_bot.storage.tables import guilds

ADD = insert(guilds)


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await database.open()
    yield database
    await database.close()


def adding(database, *ids):
    return database.write(*(Bound(ADD, {"id": each}) for each in ids))


async def stored(database):
    return {row.id for row in await database.rows(select(guilds.c.id))}


async def test_writes_made_together_share_one_commit(database):
    commits = []
    event.listen(Engine, "commit", note := lambda connection: commits.append(connection))
    await asyncio.gather(*(adding(database, number) for number in range(100)))
    event.remove(Engine, "commit", note)

    assert len(commits) == 1
    assert await stored(database) == set(range(100))


@pytest.mark.parametrize("bad", [0, 2**70], ids=["taken", "too large"])
async def test_a_bad_write_fails_whole_and_alone(database, bad):
    await adding(database, 0)
    writes = [adding(database, n, bad if n == 7 else -n) for n in range(1, 21)]

    outcomes = await asyncio.gather(*writes, return_exceptions=True)

    assert isinstance(outcomes.pop(6), StorageError | OverflowError)
    assert outcomes == [None] * 19
    assert await stored(database) == set(range(-20, 21)) - {7, -7}


async def test_a_writer_who_gives_up_holds_up_no_other(database):
    first, second = (asyncio.create_task(adding(database, number)) for number in (1, 2))
    await asyncio.sleep(0)  # both are now queued
    first.cancel()

    await second
    assert 2 in await stored(database)


async def test_many_can_open_one_new_database_at_once(database_url):
    databases = [Database(database_url) for _ in range(8)]

    await asyncio.gather(*(database.open() for database in databases))

    for database in databases:
        assert await stored(database) == set()
        await database.close()


async def test_opening_waits_for_another_process_that_is_creating_the_file(tmp_path, sqlite_url):
    database = Database(sqlite_url)
    with closing(sqlite3.connect(tmp_path / "misfortune.db")) as other:
        other.execute("BEGIN IMMEDIATE")  # under which SQLite refuses WAL mode, with no wait
        event.listen(Engine, "handle_error", lambda _: other.rollback(), once=True)
        await database.open()

    assert await stored(database) == set()
    await database.close()
