import sys

import pytest
import pytest_asyncio

pytest.register_assert_rewrite("tests.faults.stage")

from tests.faults.stage import staged  # noqa: E402

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*"]  # they read /proc


@pytest.fixture
async def stage(tmp_path, sqlite_url):
    """With no bot yet."""
    async with staged(tmp_path, sqlite_url) as stage:
        yield stage


@pytest.fixture
async def either_stage(tmp_path, database_url):
    """On SQLite, then on PostgreSQL."""
    async with staged(tmp_path, database_url) as stage:
        yield stage


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def live(tmp_path_factory):
    """With one bot for a whole module, whose tests keep to their own channels."""
    folder = tmp_path_factory.mktemp("live")
    async with staged(folder, f"sqlite:///{folder}/misfortune.db") as stage:
        await stage.start()
        yield stage
