"""Commands as people type them on a phone."""

import re
from collections.abc import Container

import discord

from misfortune.words.letters import TRAILING

TIDIED = {
    r"^misfortune(?=\d)": "misfortune ",
    r"^(misfortune (?!guess|define)\w+),? please$": r"\1",
    r"^misfortune how (to|do (i|you)) play$": "misfortune rules",
    r"^misfortune give up$": "misfortune stop",
}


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
    words = text.removeprefix(prefix).rstrip(TRAILING)
    for typed, plain in TIDIED.items():
        words = re.sub(typed, plain, words, flags=re.IGNORECASE)
    return prefix + words


def _mentioned(words: str, commands: Container[str]) -> str:
    """`@Misfortune 5` is `!misfortune 5`. It is read even without Message Content."""
    if re.split(r"\W", words, maxsplit=1)[0] in commands:
        return words
    if re.fullmatch(r"[^\W\d_]\W*", words):
        return f"misfortune guess {words}"
    return f"misfortune {words.rstrip(TRAILING) or 'help'}"
