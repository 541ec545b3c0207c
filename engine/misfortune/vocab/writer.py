"""A word list as files, which `read_words` reads back as the same list."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from typing import NamedTuple

from misfortune.vocab.letters import with_final_sigma
from misfortune.vocab.lexicon import Lexicon

HEADINGS = "\ufeffword,clue\n"  # Without the mark, Excel would not read it as UTF-8.
FORMULA = re.compile(r"^(?='*[=+@-])")  # An apostrophe here keeps a spreadsheet from running it.


class Download(NamedTuple):
    suffix: str
    parts: list[bytes]  # each a whole file, in UTF-8


def download(by_length: Iterable[Lexicon], most_bytes: int) -> Download:
    """Returns a word on each line, or a table where there are clues or phrases to keep whole."""
    lexicons = list(by_length)
    if not any(lexicon.glossary for lexicon in lexicons):
        words = sorted(word for each in lexicons for word in each.spell(each.everything))
        return Download("txt", _parts("", with_final_sigma("\n".join(words) + "\n"), most_bytes))
    entries = sorted(entry for each in lexicons for entry in each.headwords(each.everything))
    rows = ((with_final_sigma(spelling), FORMULA.sub("'", clue)) for spelling, clue in entries)
    csv.writer(table := StringIO(), lineterminator="\n").writerows(rows)
    return Download("csv", _parts(HEADINGS, table.getvalue(), most_bytes))


def _parts(headings: str, lines: str, most_bytes: int) -> list[bytes]:
    top, data, parts = headings.encode(), lines.encode(), []
    while data:
        end = data.rindex(b"\n", 0, most_bytes - len(top)) + 1
        parts.append(top + data[:end])
        data = data[end:]
    return parts
