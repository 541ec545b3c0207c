"""What a word means."""

from urllib.parse import quote

from misfortune.vocab.language import ENGLISH, Language
from misfortune.vocab.letters import capitals
from misfortune_bot.chat.text import lines, literal
from misfortune_bot.locales import N_, _
from misfortune_data.definitions import Sense, define

PARTS = N_("noun"), N_("verb"), N_("adjective"), N_("adverb")  # as the dictionary names them


def senses(word: str, most: int) -> str:
    """Returns an English word's commonest senses, a line each. It is empty if none is known."""
    return lines(*(_line(word, sense) for sense in define(word)[:most]))


def meaning(word: str, language: Language) -> str:
    """Returns the commonest sense of a bundled word, or else where to look it up."""
    # A search goes straight to the word's page, and also finds a German noun in lower case.
    address = f"https://{language.code}.wiktionary.org/wiki/Special:Search/{quote(word)}"
    link = _("[Look up {word} in Wiktionary](<{address}>)", word=capitals(word), address=address)
    return (senses(word, 1) if language is ENGLISH else "") or link


def _line(word: str, sense: Sense) -> str:
    base = "" if sense.headword == word else f"{literal(sense.headword)}, "
    return f"*{base}{_(sense.part)}:* {literal(sense.gloss)}"
