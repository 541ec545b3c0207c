"""The word lists that ours are made from: Debian's SCOWL, five npm packages, and our edits."""

import json
import re
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

EDITS = Path(__file__).with_name("edits")
SCOWL = Path("/usr/share/dict/scowl")
STANDARD_SPELLINGS = ("english", "american", "british")
VARIANT_LEVEL = 55  # "tho" and "gaol" are as common as their usual spellings, but less familiar


def is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha() and word.islower()


def edits(name: str) -> set[str]:
    """Reads the words of a file in `edits/`."""
    return set(_uncommented(name).split())


def edited_pairs(name: str) -> dict[str, str]:
    """Reads the `key: value` lines of a file in `edits/`."""
    return dict(re.findall("(?m)^(.+?): (.+)$", _uncommented(name)))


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
    return set(json.loads(_npm("an-array-of-english-words@2.0.0", "index.json")))


def polite_game_words() -> set[str]:
    """The same list, less what one editor found offensive."""
    return set(_npm("word-list@4.1.0", "words.txt").split())


def listed_as_offensive() -> set[str]:
    listed = [
        *json.loads(_npm("naughty-words@1.2.0", "en.json")),
        *re.findall(r'"(.+?)"', _npm("badwords-list@1.0.0", "lib/array.js")),
        *re.findall(r"(?m)^  (\w+): 2,?$", _npm("cuss@2.2.0", "index.js")),  # 2 is "likely"
    ]
    return set(filter(is_plain, map(str.lower, listed)))


def _uncommented(name: str) -> str:
    return re.sub("#.*", "", (EDITS / name).read_text("utf-8"))


def _npm(package: str, file: str) -> str:
    with TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", "--prefer-offline", package],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            archive.extract(f"package/{file}", folder, filter="data")
        return Path(folder, "package", file).read_text("utf-8")
