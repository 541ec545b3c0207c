"""Getting a message through to Discord."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

RETRY_AFTER = (0.25, 1, 3)
PASSING_FAULTS = (discord.DiscordServerError, aiohttp.ClientError, OSError)
FAULTS = (discord.HTTPException, *PASSING_FAULTS)

T = TypeVar("T")


async def persist(call: Callable[[], Awaitable[T]]) -> T:
    """Tries again where discord.py does not: after a 503 or a dropped connection.

    The first try may have got through, so the call must be safe to repeat: a send needs a nonce.
    """
    for pause in RETRY_AFTER:
        try:
            return await call()
        except PASSING_FAULTS:
            await asyncio.sleep(pause)
    return await call()
