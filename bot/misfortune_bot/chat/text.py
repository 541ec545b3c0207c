"""The pieces of a message's text."""

import re

import discord

from misfortune.games.match import Match
from misfortune_bot.locales import _, ngettext


def lines(*texts: str) -> str:
    """Puts each text that is not empty on a line."""
    return "\n".join(filter(None, texts))


def literal(text: str) -> str:
    """Escapes text, so that no markdown, mention, emoji code or link comes of it."""
    text = discord.utils.escape_markdown(text, ignore_links=False)
    return re.sub(r"[<@]|:(?=\S)", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def name(player: int) -> str:
    """Discord shows a mention as the current nickname, so none is stored. It pings nobody."""
    return f"<@{player}>" if player > 0 else _("Someone")


def small(text: str) -> str:
    return text and f"-# {text}"


def dotted(*texts: str) -> str:
    """Puts the texts that are not empty on one line, with dots between."""
    return " · ".join(filter(None, texts))


def gain(points: int) -> str:
    """Says how many points were earned, if any were."""
    return ngettext("+{count} point", "+{count} points", points) if points else ""


def countdown(match: Match) -> str:
    """Returns the game's deadline in a form that Discord keeps up to date: "in 3 minutes"."""
    assert match.deadline is not None
    return f"<t:{int(match.deadline.at)}:R>"
