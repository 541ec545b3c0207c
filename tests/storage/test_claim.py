import asyncio
from contextlib import AsyncExitStack

import asyncpg
import pytest

from misfortune_bot.config import HostError, Shards
from misfortune_bot.storage import claim as claims
from misfortune_bot.storage.address import parse_address
from tests.standin.process import PATIENCE, until

SESSIONS = (
    "FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name LIKE 'misfortune-shards%'"
)


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(claims, "PAUSE_SECONDS", (0.01, 0.1))


def claim(url, shards="0/1"):
    return claims.Claim(parse_address(url), Shards.parse(shards))


@pytest.mark.parametrize("second", ["0-1/4", "0/1", "2/3"])
async def test_shards_that_share_a_server_are_refused_until_they_are_free(database_url, second):
    async with claim(database_url, "0-1/4").held():
        with pytest.raises(HostError, match="already serving shards 0-1/4"):
            async with claim(database_url, second).held():
                pass
    async with claim(database_url, second).held():
        pass


async def test_of_many_that_start_together_each_server_gets_one(database_url):
    async with AsyncExitStack() as stack:
        wanted = ["0/2", "0/2", "0/2", "1/4", "3/4"]
        starts = [stack.enter_async_context(claim(database_url, each).held()) for each in wanted]
        results = await asyncio.gather(*starts, return_exceptions=True)
    winners = [each for each, got in zip(wanted, results, strict=True) if asyncio.isfuture(got)]
    assert winners == ["0/2", "1/4", "3/4"]


async def test_nothing_is_left_running_after_an_error(database_url):
    with pytest.raises(ZeroDivisionError):
        async with claim(database_url).held() as keeping:
            raise ZeroDivisionError
    await asyncio.wait([keeping], timeout=PATIENCE)
    assert keeping.cancelled()


async def test_a_folder_that_is_not_there_is_explained(tmp_path):
    with pytest.raises(HostError, match="Could not open the database"):
        async with claim(f"sqlite:///{tmp_path}/nowhere/misfortune.db").held():
            pass


async def test_a_claim_that_postgresql_drops_is_renewed(postgres_url, monkeypatch):
    monkeypatch.setattr(claims, "CHECK_SECONDS", 0.05)
    ours, admin = claim(postgres_url), await asyncpg.connect(postgres_url)
    async with ours.held() as keeping:
        # A snapshot that was held for weeks would stop every vacuum.
        assert await admin.fetchval(f"SELECT count(*) {SESSIONS} AND backend_xmin IS NULL") == 1
        old = await admin.fetchval(f"SELECT pid, pg_terminate_backend(pid) {SESSIONS}")

        await until(lambda: admin.fetchval(f"SELECT pid {SESSIONS} AND pid != {old}"))

        assert not keeping.done()
    await admin.close()


async def test_the_claim_of_a_machine_that_falls_silent_runs_out(postgres_url, monkeypatch):
    monkeypatch.setattr(claims, "LEASE_SECONDS", 1)
    admin = await asyncpg.connect(postgres_url)

    async def is_free():
        return not await admin.fetchval(f"SELECT pid {SESSIONS}")

    async with claim(postgres_url).held():
        await until(is_free)
        async with claim(postgres_url).held():
            pass
    await admin.close()
