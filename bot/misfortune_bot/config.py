"""The host's settings, read once."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from misfortune.errors import MisfortuneError


@dataclass(frozen=True)
class Shards:
    """The part of Discord that this process serves."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    @classmethod
    def parse(cls, text: str) -> "Shards":
        if found := re.fullmatch(r"(\d+)(?:-(\d+))?/(\d+)", text.replace(" ", "")):
            first, last, count = int(found[1]), int(found[2] or found[1]), int(found[3])
            if first <= last < count:
                return cls(tuple(range(first, last + 1)), count)
        raise MisfortuneError("MISFORTUNE_SHARDS should look like 0-3/8: shards 0 to 3, of 8.")


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///misfortune.db", repr=False)
    prefix: str = "!"
    shards: Shards | None = None  # None: all of them, as many as Discord asks for
    log_level: str = "INFO"
    health_file: Path | None = None

    @classmethod
    def load(cls) -> "Config":
        """From the environment, then from `.env` in the working directory."""
        # Notepad begins a file with a byte-order mark, which would hide the first name.
        return cls.parse({**dotenv_values(".env", encoding="utf-8-sig"), **os.environ})

    @classmethod
    def parse(cls, values: Mapping[str, str | None]) -> "Config":
        def get(name: str, default: str = "") -> str:
            return (values.get(name) or "").strip() or default

        level = get("MISFORTUNE_LOG_LEVEL", cls.log_level).upper()
        if level not in logging.getLevelNamesMapping():
            raise MisfortuneError("MISFORTUNE_LOG_LEVEL should be DEBUG, INFO, WARNING or ERROR.")
        shards, health_file = get("MISFORTUNE_SHARDS"), get("MISFORTUNE_HEALTH_FILE")
        return cls(
            token=get("DISCORD_TOKEN"),
            database_url=get("MISFORTUNE_DATABASE_URL", cls.database_url),
            prefix=get("MISFORTUNE_PREFIX", cls.prefix),
            shards=Shards.parse(shards) if shards else None,
            log_level=level,
            health_file=Path(health_file) if health_file else None,
        )
