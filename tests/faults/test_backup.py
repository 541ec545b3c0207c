"""`misfortune backup`, beside a running bot and in each way that it can fail."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from signal import SIGKILL

import pytest
from click.testing import CliRunner

from misfortune_bot.cli import main
from misfortune_bot.storage.database import Database
from tests.faults.stage import board

LAST_GOOD = b"the last good backup"


@pytest.fixture
def backup(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(url, file="backup", **variables):
        settings = {"MISFORTUNE_DATABASE_URL": url, **variables}
        return CliRunner().invoke(main, ["backup", file], env=settings, catch_exceptions=False)

    return run


@pytest.fixture
def refusal(backup, tmp_path):
    """Returns the message of a backup that must fail, and change no file."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.iterdir()}

    def run(*arguments, **variables):
        (tmp_path / "backup").write_bytes(LAST_GOOD)
        before = files()
        result = backup(*arguments, **variables)
        assert (result.exit_code, files()) == (1, before)
        return result.output

    return run


async def create(url):
    database = Database(url)
    await database.open()
    await database.close()


async def test_a_game_goes_on_from_a_backup_taken_while_the_bot_ran(either_stage, backup):
    stage, url = either_stage, either_stage.database_url
    bot = await stage.start()
    channel = await stage.game()
    channel.say("q")
    await stage.settled(channel, 1)
    turns = len(await stage.moves(board(channel).game_id))

    result = backup(url)

    assert result.exit_code == 0
    assert f"Games: 1\nMoves: {turns}\n" in result.output
    await bot.end(SIGKILL)
    await stage.database.close()
    if url.startswith("sqlite"):
        for file in stage.folder.glob("misfortune.db*"):
            file.unlink()
        shutil.copy("backup", "misfortune.db")
    else:
        subprocess.run(["psql", "-c", "DROP SCHEMA public CASCADE; CREATE SCHEMA public", url])
        assert await stage.database.revision() is None
        subprocess.run(["pg_restore", "--no-owner", "--dbname", url, "backup"], check=True)
    await stage.start()
    channel.say("j")
    assert await stage.settled(channel, 2) == "qj"


def test_in_a_folder_with_no_database(refusal):
    assert "There is no database at" in refusal("")


def test_of_an_empty_file(refusal, tmp_path):
    (tmp_path / "misfortune.db").touch()
    assert "none of Misfortune's tables" in refusal("")


def test_of_an_empty_postgresql(refusal, postgres_url):
    assert "none of Misfortune's tables" in refusal(postgres_url)


def test_of_a_postgresql_that_is_not_there(refusal, postgres_url):
    assert "pg_dump failed" in refusal(f"{postgres_url}_misspelt")


def test_without_pg_dump(refusal):
    message = refusal("postgresql://bot:hunter2@127.0.0.1/games", PATH="")
    assert "pg_dump --format=custom --file=FILE postgresql://bot@127.0.0.1/games" in message
    assert "hunter2" not in message


async def test_of_a_damaged_database(refusal, sqlite_url, tmp_path):
    await create(sqlite_url)
    path = tmp_path / "misfortune.db"
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert "malformed" in refusal(sqlite_url)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("misfortune.db", "part of the database"),
        ("misfortune.db-wal", "part of the database"),
        ("nowhere/backup", "Could not write"),
    ],
)
async def test_to_a_bad_place(refusal, sqlite_url, file, reason):
    await create(sqlite_url)
    assert reason in refusal(sqlite_url, file)


async def test_over_a_backup_that_someone_has_open(refusal, sqlite_url):
    await create(sqlite_url)
    with closing(sqlite3.connect("open.db")) as other:
        other.executescript("PRAGMA journal_mode=WAL; CREATE TABLE notes (line)")
        assert "is in use" in refusal(sqlite_url, "open.db")
