"""One form for each letter, however it was typed, and the gaps that stand between letters."""

import re
import unicodedata

TRAILING = ".,?!… "  # phones add full stops, and players add question marks
GAP = re.compile("[ -]")
MAX_LENGTH = 32  # letters in a word


def fold(text: str, *, turkish: bool = False) -> str:
    """Returns the text in lower case, with accents composed."""
    if turkish:
        text = dotless(text)
    # Final sigma and the dot that İ leaves behind would make one letter into two.
    return unicodedata.normalize("NFC", text.lower()).replace("ς", "σ").replace("i\u0307", "i")


def dotless(text: str) -> str:
    """Lowers each I that has no dot, as Turkish does."""
    return unicodedata.normalize("NFC", text).replace("I", "ı")


def capitals(text: str, *, turkish: bool = False) -> str:
    """Returns upper case, letter for letter. ß is ẞ, since SS would read as two other letters."""
    text = text.replace("ß", "ẞ")
    if turkish:
        text = text.replace("i", "İ").replace("ı", "I")
    return "".join(each.upper() if fold(each.upper()) == each else each for each in text)


def looks_turkish(text: str) -> bool:
    """Says whether the letters that only Turkish has are commoner than a stray name makes them."""
    text = unicodedata.normalize("NFC", text)
    return sum(map(text.count, "İıĞğ")) > len(text) / 100


def letters_of(spelling: str) -> str:
    """Returns the letters that are played of an entry such as `sea lion` or `x-ray`."""
    return spelling.replace(" ", "").replace("-", "")


def bare(guess: str, *, turkish: bool = False) -> str:
    return fold(guess, turkish=turkish).strip().rstrip(TRAILING)
