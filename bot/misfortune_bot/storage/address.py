"""Where the database is, read from MISFORTUNE_DATABASE_URL as people and providers write it."""

import ssl
from contextlib import suppress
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


class PostgreSQL:
    """A server's address. Its text has no password and no parameters, so that it can be shown."""

    def __init__(self, url: URL) -> None:
        if not find_spec("asyncpg"):
            raise HostError(NO_DRIVER)
        self._server = URL.create(
            "postgresql", url.username, None, url.host, url.port, url.database
        )
        self._parameters = given = {
            "sslmode" if key == "ssl" else key: values[-1]
            for key, values in url.normalized_query.items()
            if key not in ("pgbouncer", "supa")  # These are hints for other drivers.
        }
        self.password = given.pop("password", url.password)
        self.for_libpq = self._with(given)  # PostgreSQL's own programs take the password apart.
        if not given.get("connect_timeout", "0").isdecimal():
            raise HostError("In MISFORTUNE_DATABASE_URL, connect_timeout should be whole seconds.")
        for key in ("sslrootcert", "sslcert", "sslkey"):
            if (file := given.get(key, "system")) != "system" and not Path(file).is_file():
                raise HostError(f"In MISFORTUNE_DATABASE_URL, {key} names no file: {file}")
        verified = given.get("sslmode") == "verify-full" or given.get("sslrootcert") == "system"
        self.lacks_binding = given.get("channel_binding") == "require" and not verified

    def __str__(self) -> str:
        return self._server.render_as_string()

    def connect_options(self, seconds: float) -> dict[str, Any]:
        """Returns the arguments of `asyncpg.connect`."""
        known = {key: text for key, text in self._parameters.items() if key not in NOT_FOR_ASYNCPG}
        options: dict[str, Any] = {
            "password": self.password,
            "statement_cache_size": 0,  # so that it works behind a pooler
            "timeout": int(self._parameters.get("connect_timeout", 0)) or seconds,
        }
        if known.get("sslrootcert") == "system":
            del known["sslrootcert"]
            options["ssl"] = ssl.create_default_context()
        elif self.lacks_binding:
            known.setdefault("sslmode", "require")  # asyncpg cannot bind, but it can encrypt
        return options | {"dsn": self._with(known)}

    def _with(self, parameters: dict[str, str]) -> str:
        return f"{self}?{urlencode(parameters, quote_via=quote)}".removesuffix("?")


Address = Path | PostgreSQL  # A path is a SQLite file.


class CannotOpen(HostError):
    def __init__(self, address: Address, cause: Exception) -> None:
        why = str(cause) or type(cause).__name__
        super().__init__(
            f"Could not open the database at {address}: {why}\nCheck MISFORTUNE_DATABASE_URL."
        )


def parse_address(text: str) -> Address:
    with suppress(ArgumentError, ValueError):
        url = make_url(text)
        if url.get_backend_name() == "sqlite":
            return Path(url.database or "").expanduser().resolve()
        if url.get_backend_name() in ("postgres", "postgresql"):
            return PostgreSQL(url)
    raise HostError(MALFORMED)


def caveat(address: Address) -> str:
    """Returns a warning if the address asks for something that the driver cannot do."""
    return NO_BINDING if isinstance(address, PostgreSQL) and address.lacks_binding else ""
