"""The words that ask for a game, which may come in any order."""

import re
from collections.abc import Collection
from typing import Any

from misfortune.games.classic import Terms
from misfortune.hangman.game import House
from misfortune.vocab.language import LISTS, named, playable, unaccented
from misfortune.vocab.letters import fold
from misfortune_bot.chat.typed import synonyms
from misfortune_bot.locales import N_, _

# Translators: the numbers from 1 to 15, in order.
NUMBERS = N_(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
)
# Translators: keep the word before each colon. After it go the single words that your boards and
# help show for it. Add entries for the houses and the lists. They work in every server.
TERMS = N_("play: start, new, game, hangman, please; spin: wheel")
# Translators: single words in lower case, which are passed over in `!misfortune 5 letters`.
FILLERS = N_("a with and letter letters word length life lives house list")
# Translators: the two words that may follow a number of lives.
LIVES = N_("life lives")
KEYWORDS: dict[str, tuple[str, object]] = {"spin": ("spin", True)}
KEYWORDS |= {name: ("list_name", name) for name in LISTS} | {h.value: ("house", h) for h in House}


class NotTerms(Exception):
    """One of the words is not a term, or names something that was named already."""

    def __init__(self, word: str) -> None:
        self.word = word


def parse_terms(text: str, lists: Collection[str], counting: str = "") -> Terms:
    """`counting` is a message with the words for what the first number counts."""
    chosen: dict[str, Any] = {}
    fillers, lives = _in_both(FILLERS) + (_in_both(counting) if counting else []), _in_both(LIVES)
    # The number follows the word in `lives 9` and `5 lives 9`, but not in `9 lives 5 letters`.
    life, filler = "|".join(lives), "|".join(fillers)
    backwards = rf"\b(?!(?<=\d )(?:{life}) \d+ (?:{filler})\b)({life}) (\d+)"
    text = re.sub(backwards, r"\2 \1", fold(text))
    words = text.replace(",", " ").split()
    for before, typed, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        value: object
        word = synonyms(TERMS).get(unaccented(typed), typed)
        # A server's list may have a language's name, and is then meant only where it is announced.
        if typed in lists and (before in ("play", "list") or not playable(typed)):
            term, value = "list_name", typed
        elif word in KEYWORDS:
            term, value = KEYWORDS[word]
        elif following and (word in fillers or (named(word) and named(following))):
            continue  # In `de 5 letras` and `en français`, the first word is no language's code.
        elif (number := _number(word)) is not None:
            term, value = "lives" if following in lives or "length" in chosen else "length", number
        elif language := playable(word):
            term, value = "language", language.code
        elif word == "play" or (word in fillers and len(words) > 1):
            continue
        else:
            raise NotTerms(typed)
        if chosen.setdefault(term, value) != value:
            raise NotTerms(typed)
    return Terms(**chosen)


def _in_both(words: str) -> list[str]:
    """Returns the words of a message, in English and in the language that is spoken."""
    return f"{words} {_(words)}".split()


def _number(word: str) -> int | None:
    for names in NUMBERS, _(NUMBERS):
        if unaccented(word) in (plain := unaccented(names).split()):
            return plain.index(unaccented(word)) + 1
    return int(word) if word.isdecimal() and len(word) < 10 else None
