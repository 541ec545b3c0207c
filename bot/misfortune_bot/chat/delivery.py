"""Getting a message through to Discord."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

import aiohttp
import discord

RETRY_AFTER = (0.25, 1, 3)
ANSWER_SECONDS = 5
AUTOMOD = 200_000  # Discord's code for a message that a server's rules blocked
PASSING_FAULTS = (discord.DiscordServerError, aiohttp.ClientError, OSError)
FAULTS = (discord.HTTPException, *PASSING_FAULTS)

T = TypeVar("T")

_patience: ContextVar[asyncio.Timeout | None] = ContextVar("patience", default=None)


def watch(trace: aiohttp.TraceConfig) -> None:
    """Times each call from when it leaves. A wait for a rate limit is not timed."""

    async def allow(seconds: float | None, *_event: object) -> None:
        if (patience := _patience.get()) and not patience.expired():
            patience.reschedule(seconds and asyncio.get_running_loop().time() + seconds)

    trace.on_request_start.append(partial(allow, ANSWER_SECONDS))
    trace.on_request_chunk_sent.append(partial(allow, ANSWER_SECONDS))  # An upload is under way.
    trace.on_request_end.append(partial(allow, None))


async def answered(call: Callable[[], Awaitable[T]]) -> T:
    """Gives up on a call that Discord does not answer, where aiohttp would wait five minutes."""
    async with asyncio.timeout(None) as patience:
        before = _patience.set(patience)
        try:
            return await call()
        finally:
            _patience.reset(before)


async def retry(call: Callable[[], Awaitable[T]]) -> T:
    """Tries again where discord.py does not: a 503, a dropped connection, any download.

    The first try may have got through, so the call must be safe to repeat: a send needs a nonce.
    """
    for pause in RETRY_AFTER:
        try:
            return await answered(call)
        except FAULTS as error:
            if is_refusal(error):
                raise
        await asyncio.sleep(pause)
    return await answered(call)


def is_refusal(error: BaseException) -> bool:
    """Says whether Discord would give the same answer however often it was asked."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def describe(error: BaseException) -> str:
    """Names a fault for the log. The text of aiohttp's own errors can hold tokens."""
    name = type(error).__name__
    return name if isinstance(error, aiohttp.ClientError) else f"{name}: {error}"
