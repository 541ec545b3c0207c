"""A language's word lists. Each word is as it is spelt."""

import gzip
from functools import cache
from pathlib import Path

from misfortune_data import ROOT

TIERS = ("easy", "common", "known", "rare")  # most familiar first; no word is in two
LONGEST_IN_GRID = 15  # letters, as they are played


def path(code: str, name: str) -> Path:
    return ROOT / code / "lists" / f"{name}.txt.gz"


def tiers(code: str, count: int) -> list[list[str]]:
    """Returns that many tiers of words, each sorted, the most familiar first."""
    return [_read(code, tier) for tier in TIERS[:count]]


def grid_words(code: str) -> list[str]:
    """Returns the words to look for in a grid, sorted and in lower case."""
    return _read(code, "grid")


@cache
def blocked(code: str) -> frozenset[str]:
    """Returns slurs and obscenities, with their inflections. Match whole words against them."""
    return frozenset(_read(code, "blocked"))


def _read(code: str, name: str) -> list[str]:
    return gzip.decompress(path(code, name).read_bytes()).decode().split()
