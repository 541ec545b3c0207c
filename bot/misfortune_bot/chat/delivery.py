"""Getting a message through to Discord."""

import asyncio
import math
import re
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord
from aiolimiter import AsyncLimiter

from misfortune_bot.tally import tally

RETRY_AFTER = (0.25, 1, 3)
ANSWER_SECONDS = 5
STEADY, BURST = 0.9, 0.06  # of the allowance; the rest is for calls that bunch up on the way
AUTOMOD = 200_000  # Discord's code for a message that a server's rules blocked
PASSING_FAULTS = (discord.DiscordServerError, aiohttp.ClientError, OSError)
FAULTS = (discord.HTTPException, *PASSING_FAULTS)

T = TypeVar("T")

_patience: ContextVar[asyncio.Timeout | None] = ContextVar("patience", default=None)


def _watch(trace: aiohttp.TraceConfig) -> None:
    """Times each call from when it leaves. A wait for a rate limit is not timed."""

    async def allow(seconds: float | None, *_event: object) -> None:
        if (patience := _patience.get()) and not patience.expired():
            patience.reschedule(seconds and asyncio.get_running_loop().time() + seconds)

    trace.on_request_start.append(partial(allow, ANSWER_SECONDS))
    trace.on_request_chunk_sent.append(partial(allow, ANSWER_SECONDS))  # An upload is under way.
    trace.on_request_end.append(partial(allow, None))


async def with_timeout(call: Callable[[], Awaitable[T]]) -> T:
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
            return await with_timeout(call)
        except FAULTS as error:
            if is_refusal(error):
                raise
        await asyncio.sleep(pause)
    return await with_timeout(call)


def is_refusal(error: BaseException) -> bool:
    """Says whether Discord would give the same answer however often it was asked."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def describe(error: BaseException) -> str:
    """Names a fault for the log. The text of aiohttp's own errors can hold tokens."""
    name = type(error).__name__
    return name if isinstance(error, aiohttp.ClientError) else f"{name}: {error}"


class Pacer:
    """Keeps all calls within Discord's global limit, of which discord.py knows nothing.

    Discord bans an address that passes the limit too often. Answers to interactions are exempt.
    """

    def __init__(self, calls_a_second: float) -> None:
        self._unlimited = math.isinf(calls_a_second)
        burst = max(1, BURST * calls_a_second)
        self._limiter = AsyncLimiter(burst, burst / (STEADY * calls_a_second))
        self._queue = asyncio.Lock()  # first come, first served, which the limiter is not
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0
        self._reserved: set[int] = set()
        self.trace = aiohttp.TraceConfig()
        """Given to discord.py, this sees every call before it is made, second tries included."""
        self.trace.on_request_start.append(self._before_call)
        _watch(self.trace)

    @property
    def scarce(self) -> bool:
        """Says whether calls are queueing, so that none should be spent on tidiness."""
        return self._waiting > 1  # One may be a chore's, which gives way to every other.

    async def reserve(self, channel_id: int) -> None:
        """Waits now for the channel's next call, so that what it sends can be made up later."""
        await self._wait(channel_id)
        self._reserved.add(channel_id)

    async def _before_call(
        self, _session: object, _context: object, call: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" not in call.headers:  # Such a call does not count.
            return
        channel = re.search(r"/channels/(\d+)", call.url.path)
        if (channel_id := int(channel[1]) if channel else 0) in self._reserved:
            self._reserved.remove(channel_id)
        else:
            await self._wait(channel_id)

    async def _wait(self, channel_id: int) -> None:
        """Only one call of each channel is in the queue, so channels take turns."""
        if self._unlimited:  # A simulated server's clocks disagree, and would stall the limiter.
            return
        tally["held back"] += self._waiting > 0 or not self._limiter.has_capacity()
        self._waiting += 1
        try:
            async with self._channels.setdefault(channel_id, asyncio.Lock()), self._queue:
                await self._limiter.acquire()
        finally:
            self._waiting -= 1
