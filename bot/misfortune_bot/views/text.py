"""The pieces of a message's text."""

import re

import discord

from misfortune.prose import counted


def lines(*texts: str) -> str:
    """Those that are not empty, each on a line."""
    return "\n".join(filter(None, texts))


def literal(text: str) -> str:
    """Text that Discord shows as it is: no markdown, mention, emoji code or link comes of it."""
    text = discord.utils.escape_markdown(text, ignore_links=False)
    return re.sub(r"[<@]|:(?=\S)", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def name(player: int) -> str:
    """Discord shows a mention as the current nickname, so none is stored. It pings nobody."""
    return f"<@{player}>" if player > 0 else "Someone"


def gain(points: int) -> str:
    """For the end of a player's line."""
    return f" · +{counted(points, 'point')}" if points else ""
