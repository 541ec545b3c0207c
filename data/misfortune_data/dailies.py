"""The positions of the daily and of duels. `data/build_dailies.py` makes their files."""

import gzip
from functools import cache
from pathlib import Path

LIST = "common"
DAYS = Path(__file__).with_name("dailies.csv.gz")
DUELS = Path(__file__).with_name("duels.csv.gz")


@cache
def lines(table: Path) -> list[str]:
    return gzip.decompress(table.read_bytes()).decode().splitlines()
