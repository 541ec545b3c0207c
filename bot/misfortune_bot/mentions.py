"""A mention of the bot stands for its command, and is read even without Message Content."""

import re
from collections.abc import Container


def as_command(text: str, bot_id: int, prefix: str, commands: Container[str]) -> str:
    """`@Misfortune 5` is `!misfortune 5`, and `@Misfortune e` is `!misfortune guess e`."""
    if not (found := re.match(rf"<@!?{bot_id}>\s*(\S*)", text)):
        return text
    rest = text[found.start(1) :].removeprefix(prefix)
    if found[1].removeprefix(prefix) in commands:
        return prefix + rest
    if re.fullmatch(r"[^\W\d_]\W*", rest):
        return f"{prefix}misfortune guess {rest}"
    return f"{prefix}misfortune {rest or 'help'}"
