"""The opening books, one for each length of each list of each language."""

import gzip
from pathlib import Path

from misfortune_data import ROOT


def folder(code: str) -> Path:
    return ROOT / code / "books"


def path(code: str, digest: str) -> Path:
    """A book is named for its lexicon's digest, so it is never used on words that have changed."""
    return folder(code) / f"{digest[:16]}.csv.gz"


def read(code: str, digest: str) -> str:
    """Returns the book's text, which is empty if the lexicon has none."""
    file = path(code, digest)
    return gzip.decompress(file.read_bytes()).decode() if file.exists() else ""
