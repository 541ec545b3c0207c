"""The bundled words for grids. It is apart from `bundled`, so that a grid loads no solver."""

from functools import lru_cache
from itertools import chain

from misfortune.vocab.language import Language
from misfortune.vocab.wordlist import Dictionary, NoBundledWords
from misfortune_data.words import grid_words, tiers

FAMILIAR_TIERS = 3  # The third has the plurals and the other forms of everyday words.


@lru_cache(2)  # Each takes tens of megabytes.
def dictionary(language: Language, tiles: Language | None = None) -> Dictionary:
    """Returns the language's words, to be played on its own tiles or on another's."""
    if not language.has_words:
        raise NoBundledWords(language)
    return Dictionary.of(grid_words(language.code), tiles or language)


@lru_cache(2)
def familiar(language: Language) -> frozenset[str]:
    """Returns the words that most people know, which a game's own list is sure to have."""
    words = tiers(language.code, FAMILIAR_TIERS) if language.has_words else []
    return frozenset(map(str.lower, chain(*words)))
