"""The positions of the daily and of duels. `data/build_dailies.py` makes their files."""

import gzip
from functools import cache
from pathlib import Path

LIST = "common"
DAYS = Path(__file__).parent / "en" / "dailies.csv.gz"
DUELS = Path(__file__).parent / "en" / "duels.csv.gz"


@cache
def lines(table: Path) -> list[str]:
    return gzip.decompress(table.read_bytes()).decode().splitlines()


def write(table: Path, positions: list[str]) -> None:
    table.write_bytes(gzip.compress("\n".join(positions).encode(), mtime=0))
    lines.cache_clear()
