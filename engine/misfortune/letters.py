"""One spelling for each letter, however it was typed."""

import unicodedata


def fold(text: str) -> str:
    """Lower case, with accents composed."""
    # Final sigma and the dot that İ leaves behind would make one letter into two.
    return unicodedata.normalize("NFC", text.lower()).replace("ς", "σ").replace("i\u0307", "i")


def capitals(text: str) -> str:
    """Upper case, letter for letter: ß stays, since SS would take two places."""
    return "".join(letter if len(letter.upper()) > 1 else letter.upper() for letter in text)


def bare(guess: str) -> str:
    """Phones add capitals and full stops, and players add question marks."""
    return fold(guess).strip().rstrip(".?!… ")
