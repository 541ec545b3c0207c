"""Keeps all calls to Discord within its global limit, of which discord.py knows nothing.

Discord bans an address that passes the limit too often. Answers to interactions are exempt.
"""

import asyncio
import math
import re
from weakref import WeakValueDictionary

import aiohttp
from aiolimiter import AsyncLimiter

from misfortune_bot.chat.delivery import watch
from misfortune_bot.tally import tally

STEADY, BURST = 0.9, 0.06  # of the allowance; the rest is for calls that bunch up on the way


class Pacer:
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
        watch(self.trace)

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
