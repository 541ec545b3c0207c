"""Commands, their terms and guesses, as people type them on a phone."""

import re
from collections.abc import Collection, Container
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import discord

from misfortune.games.classic import Terms
from misfortune.hangman.game import House
from misfortune.vocab.language import LISTS, named, playable, unaccented
from misfortune.vocab.letters import TRAILING, fold
from misfortune_bot.locales import N_, _, translations

NAME = "misfortune"
ALIKE = 0.85  # A slip for the name is more like it than another bot's `!fortune` is.
# Translators: keep the word before each colon. After it go the words that your buttons and help
# show for that command, and others that people would try. They work in every server.
COMMANDS = N_(
    "again: play again, replay, reset, restart; "
    "board: show, status; "
    "help: commands, info; "
    "hint: clue, tip; "
    "rules: how to play, how do i play, how do you play, how, howto; "
    "settings: config, setup; "
    "spin: spin the wheel; "
    "stop: give up, quit, end, exit, reveal, resign, surrender; "
    "top: leaderboard, score, scores, points, rank, ranking"
)
TIDIED = {
    r"^(misfortune (?!guess|define)\w+),? please$": r"\1",
    r"^(misfortune duel) @": r"\1 ",  # The name was typed, and not picked from Discord's list.
}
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


@cache
def synonyms(table: str) -> dict[str, str]:
    """Returns the word that each of a table's phrases stands for, in all of our languages."""
    rows = (row.split(":") for text in translations(table) for row in text.split(";"))
    return {_plain(phrase): word.strip() for word, rest in rows for phrase in rest.split(",")}


def _plain(phrase: str) -> str:
    return unaccented(phrase).replace("’", "'").strip("¿¡ ")


def as_guess(text: str) -> str:
    """Takes off what may be put round a guess: `¿e?`, `**e**`, `||word||`."""
    text = text.lstrip("¿¡")
    wrapped = re.fullmatch(rf"(\*|\|\||`)(.+)\1[{TRAILING}]*", text)
    return as_guess(wrapped[2]) if wrapped else text


def as_command(message: discord.Message, bot_id: int, prefix: str, commands: Container[str]) -> str:
    """Returns a command in its plain form. Any other message comes back as it is."""
    text, me = message.content, f"<@!?{bot_id}>"
    for role in message.role_mentions:
        if role.tags and role.tags.bot_id == bot_id:  # Discord offers it under the bot's own name.
            me += f"|{role.mention}|$"  # Without Message Content, the message comes with no text.
    if mention := re.match(rf"(?:{me})\s*", text):
        text = prefix + _mentioned(text[mention.end() :].removeprefix(prefix), commands)
    # The full stop at the end of a typed grid may be a hole.
    if not text.startswith(prefix) or re.search(r"bestword\s", text, re.IGNORECASE):
        return text
    words = _plain_command(text.removeprefix(prefix).rstrip(TRAILING))
    for typed, plain in TIDIED.items():
        words = re.sub(typed, plain, words, flags=re.IGNORECASE)
    return prefix + words


def _plain_command(words: str) -> str:
    """Mends a slip in the bot's name, and puts a command's own name for any other that it has."""
    first = re.match(r"\s*((?:miss? )?[a-z]+)[:,]?(?=\s|\d|$) *", words, re.IGNORECASE)
    if not first or SequenceMatcher(None, first[1].lower(), NAME).ratio() < ALIKE:
        return words
    rest = words[first.end() :]
    for word in reversed(list(re.finditer(r"\S+", rest[:40]))):  # The longest phrase wins.
        if command := synonyms(COMMANDS).get(_plain(rest[: word.end()])):
            return f"{NAME} {command}{rest[word.end() :]}"
    return f"{NAME} {rest}".rstrip()


def _mentioned(words: str, commands: Container[str]) -> str:
    """`@Misfortune 5` is `!misfortune 5`. It is read even without Message Content."""
    if re.split(r"\W", words, maxsplit=1)[0] in commands:
        return words
    if re.fullmatch(r"[^\W\d_]\W*", as_guess(words)):
        return f"misfortune guess {words}"
    return f"misfortune {words.rstrip(TRAILING) or 'help'}"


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
