"""Commands and guesses as people type them on a phone."""

import re
from collections.abc import Container
from difflib import SequenceMatcher
from functools import cache

import discord

from misfortune.vocab.language import unaccented
from misfortune.vocab.letters import TRAILING
from misfortune_bot.locales import N_, translations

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
