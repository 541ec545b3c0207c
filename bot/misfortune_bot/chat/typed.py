"""Commands as people type them on a phone."""

import re
from collections.abc import Container

from misfortune.words.letters import TRAILING


def as_command(text: str, bot_id: int, prefix: str, commands: Container[str]) -> str:
    """A command in its plain form. Any other message comes back as it is."""
    if found := re.match(rf"<@!?{bot_id}>\s*", text):
        text = prefix + _mentioned(text[found.end() :].removeprefix(prefix), commands)
    # The full stop at the end of a typed grid may be a hole.
    if not text.startswith(prefix) or re.search(r"bestword\s", text, re.IGNORECASE):
        return text
    return prefix + text.removeprefix(prefix).rstrip(TRAILING)


def _mentioned(words: str, commands: Container[str]) -> str:
    """`@Misfortune 5` is `!misfortune 5`. It is read even without Message Content."""
    if re.split(r"\W", words, maxsplit=1)[0] in commands:
        return words
    if re.fullmatch(r"[^\W\d_]\W*", words):
        return f"misfortune guess {words}"
    return f"misfortune {words.rstrip(TRAILING) or 'help'}"
