"""Reads WordNet 3.0, as Debian's `wordnet-base` installs it. `man wndb` gives the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
PARTS = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}  # to file suffix

# WordNet marks a usage by a pointer to disparagement, ethnic slur or obscenity, or in the gloss.
OFFENSIVE_USAGE = re.compile(r" ;u (?:06717170|06718862|07124340) n (\w\w)")
OFFENSIVE_GLOSS = re.compile(
    r"\b(offensive|derogatory|disparaging|obscene|vulgar|insulting|pejorative)"
    r" (slang|terms?|names?)\b"
    r"|\((ethnic slur|offensive|derogatory|pejorative|vulgar)"
)


@dataclass(frozen=True)
class Meaning:
    words: tuple[str, ...]  # capitalised as they are written
    gloss: str  # without its examples
    offensive: frozenset[str]  # those of the words that give offence when they mean this


@cache
def meanings(part: str) -> dict[str, list[Meaning]]:
    """Each lower-cased word's meanings as that part of speech, the commonest first."""
    by_offset = {line[:8]: _meaning(line) for line in _lines(f"data.{PARTS[part]}")}
    return {
        fields[0]: [by_offset[offset] for offset in fields[-int(fields[2]) :]]
        for fields in map(str.split, _lines(f"index.{PARTS[part]}"))
    }


def words(part: str) -> set[str]:
    """The words that are written in lower case, so not the names."""
    return {word for word, each in meanings(part).items() if any(word in m.words for m in each)}


def irregular(part: str) -> Iterator[tuple[str, str]]:
    """Pairs such as ("geese", "goose")."""
    for form, *bases in map(str.split, _lines(f"{PARTS[part]}.exc")):
        yield from ((form, base) for base in bases)


def uses() -> dict[tuple[str, str, int], int]:
    """How often each meaning was met in real text, by word, part and place in `meanings`."""
    parts = dict(zip("12345", [*PARTS, "adjective"], strict=True))
    counts = {}
    for key, number, count in map(str.split, _lines("cntlist.rev")):
        word, _, kind = key.partition("%")
        counts[word, parts[kind[0]], int(number) - 1] = int(count)
    return counts


def _meaning(line: str) -> Meaning:
    head, _, text = line.partition(" | ")
    fields = head.split()
    # An adjective may carry its position, as in "galore(ip)".
    words = tuple(word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
    gloss = text.partition('"')[0].strip(" ;:,\n")
    marked = {int(number, 16) for number in OFFENSIVE_USAGE.findall(head)}  # 0 is all of them
    if 0 in marked or OFFENSIVE_GLOSS.search(gloss):
        return Meaning(words, gloss, frozenset(words))
    return Meaning(words, gloss, frozenset(words[number - 1] for number in marked))


def _lines(name: str) -> list[str]:
    lines = (FOLDER / name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith(" ")]  # the licence is indented
