"""The real bot in a simulated server. What is the same for every test is made only once."""

import asyncio
import logging
import math
import shutil

import pytest
import simcord
from discord import app_commands

from misfortune_bot import workers
from misfortune_bot.app import Bot
from misfortune_bot.config import Config, Shards
from misfortune_bot.storage import database
from tests.bot.server import Server


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def migrate():
        await empty.open()
        await empty.close()

    empty = database.Database(f"sqlite:///{tmp_path_factory.mktemp('empty')}/misfortune.db")
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return empty.address


@pytest.fixture(scope="session")
def spare_workers():
    """Idle worker processes, which each test's bot leaves to the next."""
    yield (spare := [])
    for worker in spare:
        worker.dismiss()


@pytest.fixture
def quick_start(request, monkeypatch, tmp_path, empty_database, spare_workers):
    shutil.copy(empty_database, tmp_path)

    def worker(_niceness, new=workers.Worker):
        return spare_workers.pop() if spare_workers else new(0)

    def close(lane, real=workers.Lane.close):
        spare_workers.extend(lane._idle)
        while lane._idle:
            lane._idle.popitem()[1].cancel()
        real(lane)

    def set_up_sqlite(connection, record, real=database._set_up_sqlite):
        real(connection, record)
        connection.execute("PRAGMA synchronous=OFF")  # No test cuts the power.

    async def stay_english(_tree, _translator):
        pass

    monkeypatch.setattr(workers, "Worker", worker)
    monkeypatch.setattr(workers.Lane, "close", close)
    monkeypatch.setattr(database, "_set_up_sqlite", set_up_sqlite)
    if not request.node.get_closest_marker("translated_commands"):
        monkeypatch.setattr(app_commands.CommandTree, "set_translator", stay_english)


@pytest.fixture
async def env(sqlite_url, quick_start):
    config = Config(database_url=sqlite_url, shards=Shards(), calls_per_second=math.inf)
    env = simcord.Env(Bot(config), settle_timeout=60, check_errors=False)
    await env.start()
    yield env
    await env.shutdown()
    await env.bot.services.close()


@pytest.fixture
def server(env, monkeypatch, caplog):
    yield Server(env, monkeypatch)
    # The bot turns its own bugs into polite replies, so only the log can fail a test on them.
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
