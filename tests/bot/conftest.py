import logging
import math

import pytest
import simcord

from misfortune_bot.app import Bot
from misfortune_bot.config import Config, Shards
from tests.bot.server import Server


@pytest.fixture
async def env(sqlite_url):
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
