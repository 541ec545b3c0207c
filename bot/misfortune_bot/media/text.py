"""People's files, as text."""

from pathlib import Path
from typing import NamedTuple

from misfortune_bot.locales import Refusal, _

MAX_BYTES = 10 * 2**20  # of an upload
MAX_LOCAL_BYTES = 64 * 2**20  # room for the longest word list, in UTF-16


class Upload(NamedTuple):
    name: str
    data: bytes


class Decoded(NamedTuple):
    text: str
    encoding: str = ""  # empty for Unicode, where nothing had to be guessed


def decode(data: bytes) -> Decoded:
    if data.isascii() and b"\0" not in data:
        return Decoded(data.decode())  # Loading chardet takes longer than solving a grid.
    import chardet

    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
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


def read_text(path: str | Path) -> Decoded:
    data = read_bytes(path)
    try:
        return decode(data)
    except Refusal as error:
        raise Refusal(f"{path}: {error.sentence}") from error
