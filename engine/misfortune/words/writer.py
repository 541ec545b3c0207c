"""A word list as files, which `read_words` reads back as the same list."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import NamedTuple

from misfortune.words.lexicon import Headword, Lexicon

HEADINGS = "\ufeffword,clue\n"  # Without the mark, Excel would not read it as UTF-8.


class Download(NamedTuple):
    suffix: str
    parts: list[bytes]  # each a whole file, in UTF-8


def download(by_length: Iterable[Lexicon], most_bytes: int) -> Download:
    """Returns a word on each line, or a table where there are clues or phrases to keep whole."""
    lexicons = list(by_length)
    entries = sorted(entry for lexicon in lexicons for entry in lexicon.headwords())
    if any(lexicon.glossary for lexicon in lexicons):
        return Download("csv", _parts(HEADINGS, map(_row, entries), most_bytes))
    return Download("txt", _parts("", (f"{_spelt(entry)}\n" for entry in entries), most_bytes))


def _spelt(entry: Headword) -> str:
    """Puts back the final sigma, which is folded for play."""
    return re.sub(r"σ\b", "ς", entry.spelling) if "σ" in entry.spelling else entry.spelling


def _row(entry: Headword) -> str:
    csv.writer(row := StringIO(), lineterminator="\n").writerow([_spelt(entry), entry.clue])
    return row.getvalue()


def _parts(headings: str, lines: Iterator[str], most_bytes: int) -> list[bytes]:
    parts = [bytearray(headings.encode())]
    for line in map(str.encode, lines):
        if len(parts[-1]) + len(line) > most_bytes:
            parts.append(bytearray(headings.encode()))
        parts[-1] += line
    return list(map(bytes, parts))
