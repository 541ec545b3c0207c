"""Other people's files, which are kept outside the project."""

import os
from pathlib import Path

import pytest

from misfortune.budget import Budget
from misfortune.reading.puzzle import read
from misfortune.reading.words import read_words
from tests.refusals import refused
from tests.sent import file

SAMPLES = Path(os.environ.get("MISFORTUNE_SAMPLES", "absent")).resolve()
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="MISFORTUNE_SAMPLES is not set")


def sample(name, **choice):
    return file((SAMPLES / name).read_bytes(), name, **choice)


def test_real_files_get_the_readings_listed_beside_them():
    table = [line.split(" | ") for line in sample("wild/README.md").decoded.text.splitlines()]
    listed = {row[0].strip("|` "): row[-1] for row in table if row[0].startswith("| `")}
    assert listed
    for name, reading in listed.items():
        first = reading.split("`")[1].replace(" ", "")
        if name.startswith("words"):
            way = "headed" * (name == "words/header-columns.csv")  # Its headings are plain words.
            found = read_words(sample(f"wild/{name}", way=way))
            words = [word for word in found.words if word not in found.spellings]
            assert first in words, name
            assert reading.startswith(f"{sum(map(str.isascii, words))} words"), name
        elif "Ambiguous" in reading:
            with refused(r"Line \d"):
                read(sample(f"wild/{name}"), None, Budget())
        else:
            grid = read(sample(f"wild/{name}"), None, Budget()).grid
            assert reading.startswith(f"{grid.size},"), name
            assert "".join(grid.rows[0]) == first, name


@pytest.mark.parametrize(
    ("name", "way", "words", "clues"),
    [
        ("two-to-a-line.txt", "", 6, 0),
        ("capitals-first.txt", "", 9, 0),
        ("flashcards.txt", "1", 4, 4),
        ("markdown-table.md", "1", 4, 4),
        ("foreign-headings.csv", "2", 6, 6),
        ("slash-tag.txt", "1", 4, 4),
        ("title-over-headings.csv", "", 3, 3),
        ("yaml-records.yaml", "", 3, 3),
        ("clues-on-one-line.txt", "", 3, 3),
        ("punctuated-entries.txt", "", 3, 3),
        ("hunspell.dic", "", 5, 0),
        ("hunspell-no-count.dic", "", 4, 0),
        ("json-keys.json", "", 5, 0),
        ("label-and-colon.txt", "", 5, 0),
        ("glossary.csv", "", 5, 5),
        ("heading-as-word.csv", "", 3, 0),
        ("first-row-gap.csv", "", 4, 0),
        ("word-column.csv", "", 3, 3),
        ("other-separator.txt", "", 3, 3),
        ("legacy-encoding.txt", "", 4, 0),
        ("turkish-capitals.txt", "", 5, 0),
    ],
)
def test_lists_that_are_easily_misread(name, way, words, clues):
    found = read_words(sample(f"misread/{name}", way=way))
    assert (len(found.words), len(found.clues)) == (words, clues)
    assert not way or way in read_words(sample(f"misread/{name}")).others


@pytest.mark.parametrize(
    ("name", "size", "words"),
    [
        ("grid-with-its-words.txt", "4 x 5", 2),
        ("dash-holes.txt", "4 x 7", 5),
        ("two-grids.txt", "4 x 4", None),
        ("json-grid.json", "3 x 5", None),
        ("qu-unspaced.txt", "4 x 4", None),
        ("holes.txt", "4 x 4", None),
    ],
)
def test_grids_that_are_easily_misread(name, size, words):
    reading = read(sample(f"misread/{name}"), None, Budget())
    assert (reading.grid.size, reading.words and len(reading.words.words)) == (size, words)
