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


async def retry(call: Callable[[], Awaitable[T]]) -> T:
    """Tries again where discord.py does not: a 503, a dropped connection, any download.

    The first try may have got through, so the call must be safe to repeat: a send needs a nonce.
    """
    for pause in RETRY_AFTER:
        try:
            return await call()
        except FAULTS as error:
            if is_refusal(error):
                raise
        await asyncio.sleep(pause)
    return await call()


def is_refusal(error: BaseException) -> bool:
    """Says whether Discord would give the same answer however often it was asked."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def describe(error: BaseException) -> str:
    """Names a fault for the log. The text of aiohttp's own errors can hold tokens."""
    name = type(error).__name__
    return name if isinstance(error, aiohttp.ClientError) else f"{name}: {error}"
