"""The opening books, one for each length of each list. `data/build_book.py` makes their files."""

import gzip
from pathlib import Path

FOLDER = Path(__file__).parent / "en" / "books"


def path(digest: str) -> Path:
    """A book is named for its lexicon's digest, so it is never used on words that have changed."""
    return FOLDER / f"{digest[:16]}.csv.gz"


def read(digest: str) -> str:
    """The book's text: empty if the lexicon has none."""
    file = path(digest)
    return gzip.decompress(file.read_bytes()).decode() if file.exists() else ""
