"""Where the database is, read from MISFORTUNE_DATABASE_URL as people and providers write it."""

import ssl
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from misfortune_bot.config import HostError

# These are libpq's. asyncpg does not know them, and would send them to the server as settings.
NOT_FOR_ASYNCPG = {
    "channel_binding",
    "connect_timeout",
    "fallback_application_name",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
}
MALFORMED = (
    "MISFORTUNE_DATABASE_URL should look like sqlite:///misfortune.db "
    "or postgresql://user:password@host/name."
)
NO_BINDING = (
    "The driver cannot do channel_binding=require, so the connection is encrypted but the server "
    "is not verified. To verify it, add sslmode=verify-full&sslrootcert=system to the address."
)
NO_DRIVER = 'PostgreSQL needs its extra: pip install -c constraints.txt -e ".[postgres]"'


@dataclass(frozen=True)
class SQLite:
    path: Path

    def __str__(self) -> str:
        return str(self.path)

    @property
    def engine_url(self) -> URL:
        return URL.create("sqlite+aiosqlite", database=str(self.path))

    def connect_options(self, seconds: float) -> dict[str, Any]:
        return {"timeout": seconds}


@dataclass(frozen=True)
class PostgreSQL:
    server: URL  # with no password and no parameters, so that it can be shown
    password: str | None = field(repr=False)
    parameters: dict[str, str] = field(repr=False)

    def __str__(self) -> str:
        return self.server.render_as_string()

    @property
    def engine_url(self) -> URL:
        return URL.create("postgresql+asyncpg")  # the rest is in the options

    def connect_options(self, seconds: float) -> dict[str, Any]:
        """Returns the arguments of `asyncpg.connect`."""
        known = {key: value for key, value in self.parameters.items() if key not in NOT_FOR_ASYNCPG}
        options: dict[str, Any] = {
            "password": self.password,
            "statement_cache_size": 0,  # so that it works behind a pooler
            "timeout": int(self.parameters.get("connect_timeout", 0)) or seconds,
        }
        if known.get("sslrootcert") == "system":
            del known["sslrootcert"]
            options["ssl"] = ssl.create_default_context()
        elif self.parameters.get("channel_binding") == "require":
            known.setdefault("sslmode", "require")  # asyncpg cannot bind, but it can encrypt
        return options | {"dsn": self._with(known)}

    @property
    def for_libpq(self) -> str:
        """This is the address for PostgreSQL's own programs, which take the password apart."""
        return self._with(self.parameters)

    def _with(self, parameters: dict[str, str]) -> str:
        return f"{self}?{urlencode(parameters, quote_via=quote)}".removesuffix("?")


Address = SQLite | PostgreSQL


def parse_address(text: str) -> Address:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise HostError(MALFORMED) from None
    if url.get_backend_name() == "sqlite":
        return SQLite(Path(url.database or "").expanduser().resolve())
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise HostError(MALFORMED)
    if not find_spec("asyncpg"):
        raise HostError(NO_DRIVER)
    parameters = {
        "sslmode" if key == "ssl" else key: values[-1]
        for key, values in url.normalized_query.items()
        if key not in ("pgbouncer", "supa")  # These are hints for other drivers.
    }
    if not parameters.get("connect_timeout", "0").isdecimal():
        raise HostError("In MISFORTUNE_DATABASE_URL, connect_timeout should be whole seconds.")
    for key in ("sslrootcert", "sslcert", "sslkey"):
        if (file := parameters.get(key, "system")) != "system" and not Path(file).is_file():
            raise HostError(f"In MISFORTUNE_DATABASE_URL, {key} names no file: {file}")
    server = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return PostgreSQL(server, parameters.pop("password", url.password), parameters)


def caveat(address: Address) -> str:
    """Says what the address asks for and does not get, if there is anything."""
    asked = address.parameters if isinstance(address, PostgreSQL) else {}
    verified = asked.get("sslmode") == "verify-full" or asked.get("sslrootcert") == "system"
    return NO_BINDING if asked.get("channel_binding") == "require" and not verified else ""


def cannot_open(address: Address, cause: object) -> HostError:
    return HostError(
        f"Could not open the database at {address}: {cause}\nCheck MISFORTUNE_DATABASE_URL."
    )
