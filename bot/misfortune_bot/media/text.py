"""People's files, as text."""

from pathlib import Path
from typing import NamedTuple

from misfortune.words.language import ENGLISH, Language
from misfortune_bot.locales import Refusal, _

MAX_BYTES = 10 * 2**20  # of an upload
MAX_LOCAL_BYTES = 64 * 2**20  # room for the longest word list, in UTF-16
# A few Western words can pass for these, so each is ruled out if it cannot spell the language.
LOOKALIKES = "cp1250", "cp1254", "cp1257", "cp1258"


class Upload(NamedTuple):
    name: str
    data: bytes


class Decoded(NamedTuple):
    text: str
    encoding: str = ""  # empty for Unicode, where nothing had to be guessed


def decode(data: bytes, language: Language = ENGLISH) -> Decoded:
    if data.isascii() and b"\0" not in data:
        return Decoded(data.decode())  # Loading chardet takes longer than solving a grid.
    import chardet

    letters = "".join([*language.tiles, *language.accents])
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=[
            name for name in LOOKALIKES if "?" in letters.encode(name, "replace").decode(name)
        ]
        or None,
        max_bytes=len(data),
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise Refusal(_("That is not a plain text file. Save it as .txt or .csv, in UTF-8."))
    text = data.decode(encoding, errors="replace")
    return Decoded(text, "" if encoding.lower().startswith("utf") else encoding)


def read_bytes(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_LOCAL_BYTES + 1)
    except OSError as error:
        raise Refusal(_("{path}: {why}. Check the name.", path=path, why=error.strerror)) from error
    if len(data) > MAX_LOCAL_BYTES:
        raise Refusal(_("{path} is over the limit of {n} MiB.", path=path, n=MAX_LOCAL_BYTES >> 20))
    return data


def read_text(path: str | Path, language: Language = ENGLISH) -> Decoded:
    data = read_bytes(path)
    try:
        return decode(data, language)
    except Refusal as error:
        raise Refusal(f"{path}: {error.sentence}") from error
