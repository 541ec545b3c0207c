"""`misfortune restore`, and PostgreSQL as providers give it."""

import os
import shutil
import socket
import subprocess
from signal import SIGKILL, SIGTERM

import pytest
from sqlalchemy import make_url, select

from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import metadata
from tests.faults.stage import told
from tests.standin.process import until
from tests.storage.released import VERSION_1, VERSION_2, fill


@pytest.fixture
def run(stage):
    async def run(url, *arguments):
        program = stage.launch(command=list(map(str, arguments)), MISFORTUNE_DATABASE_URL=url)
        await program.exit_code()
        return program.log

    return run


async def everything(url):
    database = Database(url)
    rows = [await database.rows(select(t).order_by(*t.primary_key)) for t in metadata.sorted_tables]
    await database.close()
    return rows


async def test_games_begun_on_sqlite_go_on_in_postgresql_and_come_back(stage, run, postgres_url):
    file, first = stage.folder / "backup", stage.database_url
    bot = await stage.start()
    channel = await stage.game()
    channel.say("q")
    await stage.settled(channel, 1)
    assert "checked it" in await run(first, "backup", file)
    assert "already serving" in await run(first, "restore", file, "--replace")
    await bot.end(SIGTERM)
    await run(first, "backup", file)

    assert "Games: 1" in await run(postgres_url, "restore", file)
    assert await everything(postgres_url) == await everything(first)
    await stage.database.close()
    stage.database_url, stage.database = postgres_url, Database(postgres_url)
    bot = await stage.start()
    channel.say("j")
    assert await stage.settled(channel, 2) == "qj"
    await bot.end(SIGTERM)

    await run(postgres_url, "backup", file)
    assert "add --replace" in await run(first, "restore", file)
    assert "Moves: 2" in await run(first, "restore", file, "--replace")
    assert await everything(first) == await everything(postgres_url)


async def test_an_old_backup_is_upgraded_and_a_bad_one_changes_nothing(run, tmp_path, database_url):
    old = Database(f"sqlite:///{tmp_path}/old.db")
    await fill(old, VERSION_1, VERSION_2)
    await old.close()
    assert "checked the counts" in await run(database_url, "restore", tmp_path / "old.db")
    before = await everything(database_url)
    assert before == await everything(f"sqlite:///{tmp_path}/old.db")
    for content in b"", b"not a database, but long enough to be read as one", b"PGDMP":
        (tmp_path / "bad").write_bytes(content)
        assert "Nothing was changed" in await run(
            database_url, "restore", tmp_path / "bad", "--replace"
        )
    assert await everything(database_url) == before


async def test_a_stopped_backup_leaves_no_copy_and_the_next_clears_a_killed_ones(stage, tmp_path):
    for name in "pg_dump", "pg_restore":
        (tmp_path / name).write_text(f"#!/bin/sh\ntouch {tmp_path}/begun\nexec sleep 100\n")
        (tmp_path / name).chmod(0o755)
    (folder := tmp_path / "backups").mkdir()
    for how, left in (SIGKILL, 1), (SIGTERM, 0):
        program = stage.launch(
            command=["backup", "backups/backup"],
            MISFORTUNE_DATABASE_URL="postgresql://127.0.0.1/none",
            PATH=f"{tmp_path}:{os.environ['PATH']}",
        )
        await until((tmp_path / "begun").exists)
        (tmp_path / "begun").unlink()
        await program.end(how)
        assert len(list(folder.iterdir())) == left


@pytest.fixture
def pooled_url(postgres_url, tmp_path):
    """PgBouncer, giving each transaction any of its sessions."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        url, port = make_url(postgres_url), free.getsockname()[1]
    (tmp_path / "pool.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port or 5432} user={url.username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    as_another = ["-u", "nobody"] * (os.getuid() == 0)  # It refuses to run as root.
    command = [program, *as_another, tmp_path / "pool.ini"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as pool:
        assert any("process up" in line for line in pool.stderr)
        yield f"{url.set(port=port)}?pgbouncer=true"
        pool.kill()


async def test_it_plays_and_starts_again_behind_a_transaction_pooler(stage, pooled_url):
    await stage.database.close()
    stage.database_url, stage.database = pooled_url, Database(pooled_url)
    bot = await stage.start()
    channel = await stage.game()
    await bot.end(SIGTERM)
    await stage.start()
    channel.say("q")
    assert await stage.settled(channel, 1) == "q"
    channel.say("!misfortune top")
    await until(lambda: told(channel, "week"))
    await stage.database.close()
