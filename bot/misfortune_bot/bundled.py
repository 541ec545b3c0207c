"""The word lists that ship with the bot, ready for hangman."""

from functools import cache

from misfortune.words.lexicon import Lexicon, lexicons
from misfortune_data.words import tiers


@cache
def bundled(name: str) -> dict[int, Lexicon]:
    """One of `misfortune_data.words.LISTS`, by length."""
    return lexicons(*tiers(name))
