"""People's files, as text."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from misfortune.errors import MisfortuneError

MAX_BYTES = 10 * 2**20  # of an upload
MAX_LOCAL_BYTES = 64 * 2**20  # room for the longest word list, in UTF-16


def decode(data: bytes) -> str:
    # A grid is gibberish by design, so no reading may lose for looking like gibberish.
    # Nearly any bytes are valid cp1252, which makes it the last resort.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    reading = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if reading is None or "\0" in str(reading):
        raise MisfortuneError("That is not a plain text file. Save it as .txt or .csv, in UTF-8.")
    return str(reading)


def read_text(path: str | Path) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_LOCAL_BYTES + 1)
        if len(data) > MAX_LOCAL_BYTES:
            raise MisfortuneError(f"That file is over the limit of {MAX_LOCAL_BYTES >> 20} MiB.")
        return decode(data)
    except OSError as error:
        raise MisfortuneError(f"{path}: {error.strerror}. Check the name.") from error
    except MisfortuneError as error:
        raise MisfortuneError(f"{path}: {error}") from error
