"""The words after `!misfortune`, which may come in any order."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from misfortune.games.classic import Terms
from misfortune.hangman.game import House
from misfortune.words.language import PLAYABLE, named
from misfortune.words.letters import fold
from misfortune.words.reader import excerpt
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.text import literal
from misfortune_bot.locales import N_, _, listed

NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
OPENERS = "play start new game hangman please"
# Translators: single words in lower case, which are passed over in `!misfortune 5 letters`.
FILLERS = N_("a with and letter letters word length life lives house list")
# Translators: the two words that may follow a number of lives.
LIVES = N_("life lives")
NEAR = 0.7  # how alike two words must be for one to be a slip for the other


class NotTerms(Exception):
    """One of the words is not a term, or names something that was named already."""

    def __init__(self, word: str) -> None:
        self.word = word


def parse_terms(text: str, lists: Collection[str]) -> Terms:
    chosen: dict[str, Any] = {}
    text = re.sub(r"\blives (\d+)(?! letter)", r"\1 lives", fold(text))  # as in `5 lives 9`
    fillers = FILLERS.split() + _(FILLERS).split()
    words = text.replace(",", " ").split()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        value: object
        if word in lists:
            term, value = "list_name", word
        elif word == "spin":
            term, value = "spin", True
        elif word in list(House):
            term, value = "house", House(word)
        elif (language := named(word)) and language.has_words:
            if named(following):  # as in `en français`
                continue
            term, value = "language", language.code
        elif (number := _number(word)) is not None:
            is_lives = following in LIVES.split() + _(LIVES).split() or "length" in chosen
            term, value = "lives" if is_lives else "length", number
        elif word in OPENERS.split() or (word in fillers and len(words) > 1):
            continue
        else:
            raise NotTerms(word)
        if chosen.setdefault(term, value) != value:
            raise NotTerms(word)
    return Terms(**chosen)


def _number(word: str) -> int | None:
    if word in NUMBERS.split():
        return NUMBERS.split().index(word) + 1
    return int(word) if word.isdecimal() and len(word) < 10 else None


def nearest(word: str, names: Collection[str]) -> str | None:
    """Returns the name that the word may be a slip for. Swapped letters are the likeliest slip."""
    near = get_close_matches(fold(word), names, cutoff=NEAR)
    return max(near, key=lambda name: sorted(name) == sorted(fold(word)), default=None)


def advice(word: str, lists: Collection[str], examples: dict[str, str], place: Place) -> str:
    """Says what may have been meant. `examples` has each command's name, with how to write it."""
    languages = [name for each in PLAYABLE.values() for name in each.names]
    shown, terms = literal(excerpt(word)), [*House, *lists, *languages]
    near = nearest(word, [*examples, *terms])
    if near in examples:
        example = place.command(f"misfortune {examples[near]}")
        if near == word:
            return _("A command goes first, on its own: `{example}`.", example=example)
        return _(
            "There is no command “{word}”. Did you mean `{example}`?", word=shown, example=example
        )
    if near and near != word:
        example = place.command(f"misfortune 5 {near}")
        return _("I do not know “{word}”. Did you mean `{example}`?", word=shown, example=example)
    return _(
        "I could not use “{word}”. A game takes a length, then lives, one house ({houses}), "
        "one list ({lists}) and a language, as in `{example}`. `{help}` has the other commands.",
        word=shown,
        houses=listed(House, "or"),
        lists=listed(lists, "or"),
        example=place.command("misfortune 7 10 perfect"),
        help=place.command("misfortune help"),
    )
