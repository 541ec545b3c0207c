"""The bundled words for grids. It is apart from `bundled`, so that a grid loads no solver."""

from functools import lru_cache

from misfortune.words.dictionary import Dictionary, NoBundledWords
from misfortune.words.language import Language
from misfortune_data.words import grid_words


@lru_cache(2)  # Each takes tens of megabytes.
def dictionary(language: Language) -> Dictionary:
    if not language.has_words:
        raise NoBundledWords(language)
    return Dictionary.of(grid_words(language.code), language)
