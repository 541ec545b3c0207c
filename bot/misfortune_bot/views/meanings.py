"""What a word means."""

from misfortune.words.letters import capitals
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card
from misfortune_bot.views.text import lines, literal
from misfortune_data.definitions import Sense, define


def meaning(word: str) -> str:
    """Its commonest sense; empty if none is known."""
    return lines(*(_line(word, sense) for sense in define(word)[:1]))


def definition(word: str) -> Card:
    if not (senses := define(word)):
        return Card("I have no meaning for that word.")
    text = lines(f"**{literal(capitals(word))}**", *(_line(word, sense) for sense in senses))
    return Card(text, "-# From Princeton's WordNet", colour=cards.RESTING)


def _line(word: str, sense: Sense) -> str:
    base = "" if sense.headword == word else f"{literal(sense.headword)}, "
    return f"*{base}{sense.part}:* {literal(sense.gloss)}"
