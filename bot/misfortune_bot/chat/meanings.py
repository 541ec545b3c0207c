"""What a word means."""

from misfortune_bot.chat.text import lines, literal
from misfortune_bot.locales import N_, _
from misfortune_data.definitions import Sense, define

PARTS = N_("noun"), N_("verb"), N_("adjective"), N_("adverb")  # as the dictionary names them


def meaning(word: str, senses: int = 1) -> str:
    """Returns the word's commonest senses, a line each. It is empty if none is known."""
    return lines(*(_line(word, sense) for sense in define(word)[:senses]))


def _line(word: str, sense: Sense) -> str:
    base = "" if sense.headword == word else f"{literal(sense.headword)}, "
    return f"*{base}{_(sense.part)}:* {literal(sense.gloss)}"
