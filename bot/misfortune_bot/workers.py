"""Processes for all work that takes more than a few milliseconds."""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError

JOB_SECONDS = 20
GRACE_SECONDS = 3  # past its budget, before a job's process is ended
MAX_HEAVY_JOBS = 16

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[Budget], T]
"""A top-level function, or a `partial` of one, in a module that does not import discord."""


class Lane:
    """Workers that share a queue. Each is a pool of one, so that it can die alone."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._free = asyncio.Semaphore(size)
        self._idle: list[ProcessPoolExecutor] = []

    async def run(self, job: Job[T], seconds: float, *, counting_wait: bool = False) -> T:
        asked = time.time()
        async with self._free:
            deadline = (asked if counting_wait else time.time()) + seconds
            # A worker may have died while idle, through no fault of this job.
            for _ in range(2):
                try:
                    return await self._try(job, deadline)
                except BrokenExecutor:
                    log.warning("A worker died or overran its budget; another takes its place")
                    if time.time() > deadline + GRACE_SECONDS / 2:
                        raise MisfortuneError("That took too long, so I stopped it.") from None
        raise MisfortuneError("That broke off before it was done. Try again.")

    async def _try(self, job: Job[T], deadline: float) -> T:
        worker = self._idle.pop() if self._idle else self._hire()
        try:
            return await asyncio.get_running_loop().run_in_executor(worker, _work, job, deadline)
        finally:
            if isinstance(sys.exception(), BrokenExecutor | asyncio.CancelledError):
                worker.shutdown(wait=False)
            else:
                self._idle.append(worker)

    def _hire(self) -> ProcessPoolExecutor:
        spawn = multiprocessing.get_context("spawn")  # a fork would copy the bot's sockets
        return ProcessPoolExecutor(1, spawn, _settle_in, (self._niceness,))

    def close(self) -> None:
        while self._idle:
            self._idle.pop().shutdown(wait=False)


class Workers:
    """Three lanes, so that a move never queues behind an upload, nor that behind a chore."""

    def __init__(self) -> None:
        self._moves = Lane(2, niceness=1)
        self._heavy = Lane(2, niceness=10)
        self._background = Lane(1, niceness=19)
        self._busy_users: set[int] = set()

    async def move(self, job: Job[T], seconds: float) -> T:
        """A search that a game waits for. Time in the queue comes out of its budget."""
        return await self._moves.run(job, seconds, counting_wait=True)

    @contextmanager
    def admit(self, user_id: int) -> Iterator[None]:
        """Holds the user's one place in the queue, which heavy work and its downloads need."""
        if user_id in self._busy_users:
            raise MisfortuneError("I take one job at a time from each person. Wait for your last.")
        if len(self._busy_users) >= MAX_HEAVY_JOBS:
            raise MisfortuneError(f"I have {MAX_HEAVY_JOBS} jobs waiting. Try again in a minute.")
        self._busy_users.add(user_id)
        try:
            yield
        finally:
            self._busy_users.remove(user_id)

    async def heavy(self, job: Job[T], seconds: float = JOB_SECONDS) -> T:
        """An upload, a review or a picture. Call it inside `admit`."""
        return await self._heavy.run(job, seconds)

    async def background(self, job: Job[T]) -> T:
        """Work that no one is waiting for."""
        return await self._background.run(job, JOB_SECONDS)

    def close(self) -> None:
        for lane in (self._moves, self._heavy, self._background):
            lane.close()


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()


def _leave_with_the_bot() -> None:
    """A bot that is killed outright cannot dismiss its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _work(job: Job[T], deadline: float) -> T:
    seconds = max(deadline - time.time(), 0.05)
    # The backstop for a job that does not check its budget: it logs where, and ends the process.
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True)
    try:
        return job(Budget(seconds))
    finally:
        faulthandler.cancel_dump_traceback_later()
