"""The English word lists, all in lower-case a to z. `data/build_words.py` makes their files."""

import gzip
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "en" / "lists"
TIERS = ("easy", "common", "known", "rare")  # most familiar first; no word is in two


def tiers(count: int) -> list[list[str]]:
    """Returns that many tiers of words, each sorted, the most familiar first."""
    return [_read(tier) for tier in TIERS[:count]]


@cache
def grid_words() -> list[str]:
    """The words to look for in a grid, sorted. None is longer than 15 letters."""
    return _read("grid")


@cache
def blocked() -> frozenset[str]:
    """Slurs and obscenities, with their inflections. Match whole words against it."""
    return frozenset(_read("blocked"))


def _read(name: str) -> list[str]:
    return gzip.decompress((FOLDER / f"{name}.txt.gz").read_bytes()).decode().split()
