"""What the bundled words mean, from WordNet. `data/build_definitions.py` makes the file.

It is a zip of small pages, each named for its first word as in a printed dictionary, so that a
look-up unpacks one page and keeps nothing. A line is a word and one sense, with tabs between.
"""

from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

DICTIONARY = Path(__file__).parent / "en" / "definitions.zip"


class Sense(NamedTuple):
    headword: str  # "goose", if "geese" was looked up
    part: str  # noun, verb, adjective or adverb
    gloss: str


def define(word: str) -> list[Sense]:
    """At most two senses, the commonest first. None for an unknown or a blocked word."""
    word = word.lower()
    with ZipFile(DICTIONARY) as dictionary:
        pages = dictionary.namelist()
        page = dictionary.read(pages[max(bisect_right(pages, word) - 1, 0)]).decode()
    lines = (line.partition("\t") for line in page.splitlines())
    return [Sense(*sense.split("\t")) for entry, _, sense in lines if entry == word]
