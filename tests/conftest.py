import gc
import os
import sys
import uuid
from importlib.util import find_spec

import asyncpg
import pytest
from hypothesis import settings
from sqlalchemy import make_url

# The same examples on every run, and no test that fails because the machine was busy.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Tests start many processes, and compiling every import afresh would double the time of each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# The `pictures` extra has no wheels for some platforms.
SEES = find_spec("rapidocr") is not None
collect_ignore = [] if SEES else ["media", "bot/test_pictures.py"]


def pytest_configure(config):
    config.addinivalue_line("markers", "translated_commands: Discord gets their translations too")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Gives `-n auto` one more than the cores, since many tests wait for another process."""
    return min(os.cpu_count() or 1, 8) + 1


def pytest_collection_finish():
    """Spares the garbage collector all that is loaded by now, as the bot's own process does."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("pictures") and not SEES:
        pytest.skip("The pictures extra is not installed")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/misfortune.db"


@pytest.fixture
async def postgres_url():
    """An empty database, on the server that MISFORTUNE_TEST_POSTGRES names."""
    if not (server := os.environ.get("MISFORTUNE_TEST_POSTGRES")):
        pytest.skip("MISFORTUNE_TEST_POSTGRES names no server")
    name = f"test_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")
