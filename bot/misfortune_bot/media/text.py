"""People's files, as text."""

import math
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from misfortune_bot.locales import Refusal, _

MAX_BYTES = 10 * 2**20  # of an upload
MAX_LOCAL_BYTES = 64 * 2**20  # room for the longest word list, in UTF-16


class Upload(NamedTuple):
    name: str
    data: bytes
    pasted: bool = False


def decode(data: bytes) -> str:
    # A grid is gibberish by design, so no reading may lose for looking like gibberish.
    # Nearly any bytes are valid cp1252, which makes it the last resort.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    reading = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if reading is None or "\0" in str(reading):
        raise Refusal(_("That is not a plain text file. Save it as .txt or .csv, in UTF-8."))
    return str(reading)


def read_text(path: str | Path) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_LOCAL_BYTES + 1)
        if len(data) > MAX_LOCAL_BYTES:
            raise Refusal(_("That file is over the limit of {n} MiB.", n=MAX_LOCAL_BYTES >> 20))
        return decode(data)
    except OSError as error:
        raise Refusal(_("{path}: {why}. Check the name.", path=path, why=error.strerror)) from error
    except Refusal as error:
        raise Refusal(f"{path}: {error.sentence}") from error
