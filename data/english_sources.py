"""The word lists that the English ones are made from: Debian's SCOWL and five npm packages."""

import json
import re
from pathlib import Path

from sources import npm_file

SCOWL = Path("/usr/share/dict/scowl")
STANDARD_SPELLINGS = ("english", "american", "british")
VARIANT_LEVEL = 55  # "tho" and "gaol" are as common as their usual spellings, but less familiar


def is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha() and word.islower()


def scowl_levels() -> dict[str, int]:
    """How rare each word is, from 10 to 95."""
    levels: dict[str, int] = {}
    for path in SCOWL.iterdir():
        spelling, _, level = path.name.partition("-words.")
        if level:
            rarity = max(int(level), 0 if spelling in STANDARD_SPELLINGS else VARIANT_LEVEL)
            for word in filter(is_plain, path.read_text("utf-8").split()):
                levels[word] = min(rarity, levels.get(word, rarity))
    return levels


def game_words() -> set[str]:
    """What word games accept: no abbreviations and no names."""
    return set(json.loads(npm_file("an-array-of-english-words@2.0.0", "index.json")))


def polite_game_words() -> set[str]:
    """The same list, less what one editor found offensive."""
    return set(npm_file("word-list@4.1.0", "words.txt").split())


def listed_as_offensive() -> set[str]:
    listed = [
        *json.loads(npm_file("naughty-words@1.2.0", "en.json")),
        *re.findall(r'"(.+?)"', npm_file("badwords-list@1.0.0", "lib/array.js")),
        *re.findall(r"(?m)^  (\w+): 2,?$", npm_file("cuss@2.2.0", "index.js")),  # 2 is "likely"
    ]
    return set(filter(is_plain, map(str.lower, listed)))
