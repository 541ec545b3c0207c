"""Addresses as hosted PostgreSQL services hand them out."""

import pytest
from sqlalchemy import text

from misfortune_bot.config import HostError
from misfortune_bot.storage.address import caveat, parse_address
from misfortune_bot.storage.database import Database


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=prefer&channel_binding=require",
        f"sslmode=disable&sslrootcert={__file__}",
        "connect_timeout=10&keepalives=1&target_session_attrs=read-write",
        "options=-c%20statement_timeout%3D60s",
        "ssl=disable",
    ],
)
async def test_libpq_s_parameters_connect(postgres_url, query):
    database = Database(f"{postgres_url}?{query}&application_name=the%20bot")
    await database.open()
    assert await database.value(text("SHOW application_name")) == "the bot"
    await database.close()


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("colour=red", "colour"),
        ("sslmode=maybe", "sslmode"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=verify-full&sslrootcert=absent.crt", "absent.crt"),
    ],
)
async def test_a_bad_parameter_is_named(postgres_url, query, named):
    with pytest.raises(HostError, match=named):
        await Database(f"{postgres_url}?{query}").open()


@pytest.mark.parametrize(
    "url",
    ["postgres://bot:p%40ss w#rd@db:5/games", "postgres://bot@db:5/games?password=p%40ss+w#rd"],
)
def test_the_password_reaches_the_driver_and_is_never_shown(url):
    address = parse_address(url)
    assert address.connect_options(1)["password"] == "p@ss w#rd"
    assert str(address) == address.for_libpq == "postgresql://bot@db:5/games"
    assert "w#rd" not in repr(address)


def test_asking_for_channel_binding_never_leaves_the_line_unencrypted():
    options = parse_address("postgresql://db/games?channel_binding=require").connect_options(1)
    assert options["dsn"].endswith("?sslmode=require")


@pytest.mark.parametrize(("more", "warned"), [("", True), ("&sslmode=verify-full", False)])
def test_channel_binding_is_named_unless_the_server_is_verified(more, warned):
    address = parse_address(f"postgresql://u@host/name?channel_binding=require{more}")
    assert bool(caveat(address)) == warned
