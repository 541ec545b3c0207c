"""The words after `!misfortune`, which may come in any order."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from misfortune.games.classic import Terms
from misfortune.hangman.game import House
from misfortune.words.language import PLAYABLE, named, unaccented
from misfortune.words.letters import fold
from misfortune.words.reader import excerpt
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.text import literal
from misfortune_bot.locales import N_, _, listed

# Translators: the numbers from 1 to 15, in order.
NUMBERS = N_(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
)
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
    fillers, lives = _in_both(FILLERS), _in_both(LIVES)
    # The number follows the word in `lives 9` and `5 lives 9`, but not in `9 lives 5 letters`.
    life, filler = "|".join(lives), "|".join(fillers)
    backwards = rf"\b(?!(?<=\d )(?:{life}) \d+ (?:{filler})\b)({life}) (\d+)"
    text = re.sub(backwards, r"\2 \1", fold(text))
    words = text.replace(",", " ").split()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        value: object
        if word in lists:
            term, value = "list_name", word
        elif word == "spin":
            term, value = "spin", True
        elif word in list(House):
            term, value = "house", House(word)
        elif following and (word in fillers or (named(word) and named(following))):
            continue  # In `de 5 letras` and `en français`, the first word is no language's code.
        elif (number := _number(word)) is not None:
            is_lives = following in lives or "length" in chosen
            term, value = "lives" if is_lives else "length", number
        elif (language := named(word)) and language.has_words:
            term, value = "language", language.code
        elif word in OPENERS.split() or (word in fillers and len(words) > 1):
            continue
        else:
            raise NotTerms(word)
        if chosen.setdefault(term, value) != value:
            raise NotTerms(word)
    return Terms(**chosen)


def _in_both(words: str) -> list[str]:
    """Returns the words of a message, in English and in the language that is spoken."""
    return f"{words} {_(words)}".split()


def _number(word: str) -> int | None:
    for names in NUMBERS, _(NUMBERS):
        if unaccented(word) in (plain := unaccented(names).split()):
            return plain.index(unaccented(word)) + 1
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
        example = place.command(examples[near])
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
