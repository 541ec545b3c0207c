"""The host's settings, read once."""

import logging
import os
import re
from dataclasses import dataclass, field
from math import gcd
from pathlib import Path

import click
from dotenv import dotenv_values

NO_TOKEN = """There is no DISCORD_TOKEN.
1. Make an application at https://discord.com/developers/applications
2. On its Bot page, press Reset Token, and switch on Message Content Intent.
3. Put DISCORD_TOKEN=that-token in a file named .env in this folder.
To try the bot with no token, run: misfortune demo"""


class HostError(click.ClickException):
    """The host has something to mend. The message says what, in plain English."""


@dataclass(frozen=True)
class Shards:
    """The part of Discord that this process serves."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    def __str__(self) -> str:
        return f"{self.ids[0]}-{self.ids[-1]}/{self.count}"

    @classmethod
    def parse(cls, text: str) -> "Shards | None":
        """Returns the shards that text such as `0-3/8` names, or None if it is malformed."""
        if found := re.fullmatch(r"(\d+)(?:-(\d+))?/(\d{1,5})", text.replace(" ", "")):
            first, last, count = int(found[1]), int(found[2] or found[1]), int(found[3])
            if first <= last < count:
                return cls(tuple(range(first, last + 1)), count)
        return None

    def overlaps(self, other: "Shards") -> bool:
        """Says whether a server could fall to both. Its shard is a remainder, by the count."""
        common = gcd(self.count, other.count)
        return not {n % common for n in self.ids}.isdisjoint(n % common for n in other.ids)


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///misfortune.db", repr=False)
    prefix: str = "!"
    shards: Shards | None = None  # None: all of them, as many as Discord asks for
    calls_per_second: float = 50  # what Discord allows the bot, in all its processes
    log_level: str = "INFO"
    health_file: Path | None = None

    @property
    def share_of_calls(self) -> float:
        """Returns the calls a second that this process may make, in proportion to its shards."""
        shards = self.shards or Shards()
        return self.calls_per_second * len(shards.ids) / shards.count

    @classmethod
    def load(cls) -> "Config":
        """Returns the settings of the environment, or else of `.env` in the working directory."""
        try:
            # Notepad begins a file with a byte-order mark, which would hide the first name.
            values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
        except UnicodeDecodeError:
            raise HostError("The file .env is not UTF-8. Save it again as UTF-8.") from None

        def get(name: str, default: str = "") -> str:
            # Docker's --env-file hands a value over with its quotes still on.
            value = re.sub(r"""^(["'])(.*)\1$""", r"\2", (values.get(name) or "").strip())
            return value.strip() or default

        level = get("MISFORTUNE_LOG_LEVEL", cls.log_level).upper()
        if level not in logging.getLevelNamesMapping():
            raise HostError("MISFORTUNE_LOG_LEVEL should be DEBUG, INFO, WARNING or ERROR.")
        calls = get("MISFORTUNE_CALLS_PER_SECOND", str(cls.calls_per_second))
        if not (calls.isdecimal() and int(calls)):
            raise HostError("MISFORTUNE_CALLS_PER_SECOND should be a whole number, such as 50.")
        shards, health_file = get("MISFORTUNE_SHARDS"), get("MISFORTUNE_HEALTH_FILE")
        if shards and not Shards.parse(shards):
            raise HostError("MISFORTUNE_SHARDS should look like 0-3/8: shards 0 to 3, of 8.")
        return cls(
            token=get("DISCORD_TOKEN"),
            database_url=get("MISFORTUNE_DATABASE_URL", cls.database_url),
            prefix=get("MISFORTUNE_PREFIX", cls.prefix),
            shards=Shards.parse(shards),
            calls_per_second=int(calls),
            log_level=level,
            health_file=Path(health_file) if health_file else None,
        )
