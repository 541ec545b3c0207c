"""The bot's one source of the time."""

import discord


def now() -> float:
    """Seconds since 1970. It asks discord.py, whose clock a simulated server can move."""
    return discord.utils.utcnow().timestamp()
