"""One spelling for each letter, however it was typed."""

import unicodedata

TRAILING = ".,?!… "  # phones add full stops, and players add question marks


def fold(text: str) -> str:
    """Lower case, with accents composed."""
    # Final sigma and the dot that İ leaves behind would make one letter into two.
    return unicodedata.normalize("NFC", text.lower()).replace("ς", "σ").replace("i\u0307", "i")


def capitals(text: str) -> str:
    """Upper case, letter for letter: ß and ı stay, since SS and I would read as other letters."""
    return "".join(each.upper() if fold(each.upper()) == each else each for each in text)


def bare(guess: str) -> str:
    return fold(guess).strip().rstrip(TRAILING)
