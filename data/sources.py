"""Reads what the lists are made from: other people's packages, and each language's edits."""

import codecs
import re
import subprocess
import tarfile
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from misfortune_data import ROOT


def recipe(code: str) -> dict[str, Any]:
    """Returns the `[build]` table of the language's `language.toml`, if it has one."""
    settings = tomllib.loads((ROOT / code / "language.toml").read_text("utf-8"))
    return dict(settings.get("build", {}))


def edits(code: str, name: str) -> set[str]:
    """Reads the words of a file in the language's `edits/`. A missing file has none."""
    text = _uncommented(code, name)
    return set((codecs.decode(text, "rot13") if name.endswith(".rot13") else text).split())


def edited_pairs(code: str, name: str) -> dict[str, str]:
    """Reads the `key: value` lines of a file in the language's `edits/`."""
    return dict(re.findall("(?m)^(.+?): (.+)$", _uncommented(code, name)))


def listed(sources: Iterable[dict[str, str]]) -> set[str]:
    """Returns what each source's `pattern` finds in a `file` of its `npm` or `python` package."""
    words: set[str] = set()
    for source in sources:
        if "npm" in source:
            text = npm_file(source["npm"], source["file"])
        else:
            path = distribution(source["python"]).locate_file(source["file"])
            text = Path(str(path)).read_text("utf-8")
        words.update(re.findall(source.get("pattern", r'"(\w+)"'), text, re.MULTILINE))
    return words


def well_spelt(words: Iterable[str], dictionary: str) -> set[str]:
    """Returns the words that an npm package's Hunspell dictionary accepts, capitals and all."""
    with _npm_package(dictionary) as folder:
        command = ["hunspell", "-G", "-i", "utf-8", "-d", str(folder / "index")]
        accepted = subprocess.check_output(
            ["env", "LC_ALL=C.UTF-8", *command], input="\n".join(words), encoding="utf-8"
        )
    return set(accepted.split())


def npm_file(package: str, file: str) -> str:
    with _npm_package(package) as folder:
        return (folder / file).read_text("utf-8")


def _uncommented(code: str, name: str) -> str:
    path = ROOT / code / "edits" / name
    return re.sub("#.*", "", path.read_text("utf-8")) if path.exists() else ""


@contextmanager
def _npm_package(package: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        subprocess.run(
            ["npm", "pack", "--silent", "--prefer-offline", package],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            # Debian 12's Python has no `filter`, so only plain files inside the folder are taken.
            for member in archive:
                path = Path(folder, member.name).resolve()
                if member.isfile() and path.is_relative_to(Path(folder).resolve()):
                    archive.extract(member, folder, set_attrs=False)
        yield Path(folder, "package")
