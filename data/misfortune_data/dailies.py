"""A language's positions for the daily and for duels."""

import gzip
from functools import cache
from pathlib import Path

from misfortune_data import ROOT

LIST = "common"


def days(code: str) -> Path:
    return ROOT / code / "dailies.csv.gz"


def duels(code: str) -> Path:
    return ROOT / code / "duels.csv.gz"


@cache
def lines(table: Path) -> list[str]:
    return gzip.decompress(table.read_bytes()).decode().splitlines()


def write(table: Path, positions: list[str]) -> None:
    table.write_bytes(gzip.compress("\n".join(positions).encode(), mtime=0))
    lines.cache_clear()
