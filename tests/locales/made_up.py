"""The messages in the source, and a made-up language that writes them in Cyrillic letters."""

import re
from functools import cache
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog, extract, pofile

import misfortune_bot

CYRILLIC = str.maketrans(ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))


@cache
def messages():
    """Each is a string, or a singular and its plural."""
    found = extract.extract_from_dir(Path(misfortune_bot.__file__).parent)
    return list(dict.fromkeys(message for _file, _line, message, *_ in found))


def translated(message):
    if isinstance(message, tuple):
        return tuple(map(translated, message))
    parts = re.split(r"(\{\w+\})", message)
    return "".join(part if n % 2 else part.translate(CYRILLIC) for n, part in enumerate(parts))


def write(path, locale="uk", translate=translated):
    """Ukrainian has three plural forms, and its own lists, dates and numbers."""
    catalogue = Catalog(locale, fuzzy=False)
    for message in messages():
        forms = translate(message)
        catalogue.add(message, (*forms, forms[1] + "Ї") if isinstance(forms, tuple) else forms)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue)
    return path
