"""What letters are worth in Scrabble."""


def _values(letters_by_points: dict[int, str]) -> dict[str, int]:
    return {letter: value for value, letters in letters_by_points.items() for letter in letters}


# Where a language plays an accented letter on the plain tile, it has that tile's points.
LANGUAGES = {
    "english": _values(
        {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
    ),
    "spanish": _values(
        {1: "aeilnorstuáéíóúü", 2: "dg", 3: "bcmp", 4: "fhvy", 5: "q", 8: "jñx", 10: "z"}
    ),
    "french": _values(
        {1: "aeilnorstuàâéèêëîïôùûü", 2: "dgm", 3: "bcpç", 4: "fhv", 8: "jq", 10: "kwxyzÿ"}
    ),
    "dutch": _values(
        {1: "aeinoáäéèêëíïóö", 2: "drst", 3: "bgklmp", 4: "fhjuvzúü", 5: "cw", 8: "xy", 10: "q"}
    ),
}


def points(word: str, language: str = "english") -> int:
    """A letter that the language has no tile for counts nothing."""
    values = LANGUAGES[language]
    return sum(values.get(letter, 0) for letter in word)


def unscored(letters: str, language: str = "english") -> list[str]:
    """Those of the letters that the language has no tile for."""
    return sorted(set(letters) - LANGUAGES[language].keys())
