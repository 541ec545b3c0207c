"""Processes for all work that takes more than a few milliseconds."""

import asyncio
import contextvars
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
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, TypeVar

from misfortune.budget import Budget
from misfortune_bot.locales import Refusal, _, in_use, speaking

JOB_SECONDS = 20
GRACE_SECONDS = 3  # past its budget, before a job's process is ended
MAX_HEAVY_JOBS = 16
IDLE_SECONDS = 90  # after which a worker goes, and with it the memory of its largest job

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[Budget], T]
"""A top-level function, or a `partial` of one, in a module that does not import discord."""


class Worker(ProcessPoolExecutor):
    """A pool of one, so that it can die alone. It lives while the bot holds its lifeline."""

    def __init__(self, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")  # a fork would copy the bot's sockets
        far_end, self._lifeline = spawn.Pipe(duplex=False)
        super().__init__(1, spawn, _settle_in, (niceness, far_end))

    def dismiss(self) -> None:
        """At once, even in the middle of a job."""
        self._lifeline.close()
        self.shutdown(wait=False)


class Lane:
    """Workers that share a queue."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._free = asyncio.Semaphore(size)
        self._idle: dict[Worker, asyncio.TimerHandle] = {}

    async def run(self, job: Job[T], seconds: float, *, counting_wait: bool = False) -> T:
        asked = time.time()
        async with self._free:
            deadline = (asked if counting_wait else time.time()) + seconds
            # A worker may have died while idle, through no fault of this job.
            for _try in range(2):
                cut_off = max(deadline, time.time()) + GRACE_SECONDS
                try:
                    return await self._try(job, deadline)
                except BrokenExecutor:
                    log.warning("A worker died or overran its budget; another takes its place")
                    if time.time() > cut_off:
                        raise Refusal(_("That took too long, so I stopped it.")) from None
        raise Refusal(_("That broke off before it was done. Try again."))

    async def _try(self, job: Job[T], deadline: float) -> T:
        loop, worker = asyncio.get_running_loop(), self._take()
        try:
            return await loop.run_in_executor(worker, _work, job, deadline, in_use.get())
        finally:
            if isinstance(sys.exception(), BrokenExecutor | asyncio.CancelledError):
                worker.dismiss()
            else:
                # The timer is no part of this request. In its context, the demo would wait for it.
                self._idle[worker] = contextvars.Context().run(
                    loop.call_later, IDLE_SECONDS, self._retire, worker
                )

    def _take(self) -> Worker:
        if not self._idle:
            return Worker(self._niceness)
        worker, retirement = self._idle.popitem()  # the latest, so that a spare one can retire
        retirement.cancel()
        return worker

    def _retire(self, worker: Worker) -> None:
        self._idle.pop(worker).cancel()
        worker.dismiss()

    def close(self) -> None:
        for worker in list(self._idle):
            self._retire(worker)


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
            raise Refusal(_("I take one job at a time from each person. Wait for your last."))
        if len(self._busy_users) >= MAX_HEAVY_JOBS:
            raise Refusal(_("I have {n} jobs waiting. Try again in a minute.", n=MAX_HEAVY_JOBS))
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


def _settle_in(niceness: int, lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_leave_when_cut, args=[lifeline], daemon=True).start()


def _leave_when_cut(lifeline: Any) -> None:
    """The system cuts it even for a bot that is killed outright."""
    wait([lifeline])
    os._exit(0)


def _work(job: Job[T], deadline: float, catalogue: Path | None) -> T:
    seconds = max(deadline - time.time(), 0.05)
    # The backstop for a job that does not check its budget: it logs where, and ends the process.
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True)
    try:
        with speaking(catalogue):
            return job(Budget(seconds))
    finally:
        faulthandler.cancel_dump_traceback_later()
