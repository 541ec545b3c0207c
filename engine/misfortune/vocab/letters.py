"""One form for each letter, however it was typed, and the gaps that stand between letters."""

import re
import unicodedata

TRAILING = ".,?!… "  # phones add full stops, and players add question marks
GAPS = " '.&-"  # may stand in an entry, and are not played
GAP = re.compile(f"[{GAPS}]")
GREEK = re.compile("[α-ωάέήίόύώ]")
UNSTRESSED = str.maketrans("άέήίόύώϊϋΐΰς", "αεηιουωιυιυσ")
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
    """Returns the letters that are played of an entry such as `sea lion` or `κήπος`."""
    return GAP.sub("", spelling.translate(UNSTRESSED))


def with_final_sigma(text: str) -> str:
    """Puts back the final sigma, which is folded for play."""
    return re.sub(r"σ\b", "ς", text) if "σ" in text else text


def excerpt(text: str, most: int = 30) -> str:
    """Returns enough of a user's text to find it by, with nothing that a terminal would obey."""
    text = text[:most] + "…" * (len(text) > most)
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def bare(guess: str, *, turkish: bool = False) -> str:
    """Returns a guess folded, and without the spaces and punctuation that came with it."""
    return fold(guess, turkish=turkish).replace("’", "'").strip().rstrip(TRAILING)
