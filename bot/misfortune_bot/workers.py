"""Processes for all work that takes more than a few milliseconds, shared fairly among servers."""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from contextvars import Context, ContextVar
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from misfortune.budget import Budget
from misfortune_bot.locales import Busy, Refusal, _, in_use, speaking

JOB_SECONDS = 20
MAX_JOBS = 32  # waiting or running; each may hold an upload in memory
MAX_JOBS_A_SERVER = 6
MAX_HELD = 140 * 10**6  # bytes of all the admitted jobs' uploads
GRACE_SECONDS = 3  # past its budget, before a job's process is ended
IDLE_SECONDS = 90  # after which a worker goes, and with it the memory of its largest job
ELSEWHERE = -1

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[Budget], T]
"""A top-level function, or a `partial` of one, in a module that does not import discord."""


class Asker(NamedTuple):
    server: int = 0  # in a DM, the member's own id; where the bot is absent, `ELSEWHERE`
    member: int = 0


asker: ContextVar[Asker] = ContextVar("asker", default=Asker())  # noqa: B039
"""Whom the work in hand is for. The bot's own background work counts as one asker."""


class Workers:
    """Has three lanes, so that no move queues behind an upload, nor that behind background work."""

    def __init__(self) -> None:
        self._lanes = Lane(3, niceness=1), Lane(3, niceness=10), Lane(1, niceness=19)
        self.move = self._lanes[0].run  # a short job that a game waits for
        self.heavy = self._lanes[1].run  # an upload, a review or a picture, inside `admit`
        self.background = self._lanes[2].run  # work that no one is waiting for
        self._admitted: dict[int, int] = {}  # each member's server
        self._held: Counter[int] = Counter()  # the bytes of each member's uploads

    @contextmanager
    def admit(self, user_id: int) -> Iterator[None]:
        """Holds the user's one place in the queue, which heavy work and its downloads need."""
        server = asker.get().server
        if user_id in self._admitted:
            raise Refusal(_("I take one job at a time from each person. Wait for your last."))
        if list(self._admitted.values()).count(server) >= MAX_JOBS_A_SERVER:
            raise Refusal(_("I am busy with other jobs from this server. Try again in a minute."))
        if len(self._admitted) >= MAX_JOBS:
            raise Busy
        self._admitted[user_id] = server
        try:
            yield
        finally:
            del self._admitted[user_id], self._held[user_id]

    def make_room(self, size: int) -> None:
        """Counts an upload that is about to be fetched. Call it inside `admit`."""
        if self._held.total() + size > MAX_HELD:
            raise Busy
        self._held[asker.get().member] += size

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()


class Worker(ProcessPoolExecutor):
    """A pool of one, so that it can die alone. It lives while the bot holds its lifeline."""

    def __init__(self, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")  # A fork would copy the bot's sockets.
        far_end, self._lifeline = spawn.Pipe(duplex=False)
        super().__init__(1, spawn, _set_up_process, (niceness, far_end))

    def dismiss(self) -> None:
        """Ends it at once, even in the middle of a job."""
        self._lifeline.close()
        self.shutdown(wait=False)


class Lane:
    """Shares out workers, which start when they are needed and go when they are idle.

    A job queues behind its member's others, then for its server's share, and only then for a
    worker. So a member holds one at most, a server all but one, and servers take turns.
    """

    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._members: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._places = asyncio.Semaphore(size)
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._busy: set[Worker] = set()
        self._closed = False

    async def run(self, job: Job[T], seconds: float = JOB_SECONDS) -> T:
        """Returns the job's result. Its budget starts when a worker takes it up."""
        who, share = asker.get(), asyncio.Semaphore(max(1, self._size - 1))
        own_turn = self._members.setdefault(who.member, asyncio.Lock())
        async with own_turn, self._servers.setdefault(who.server, share), self._places:
            # A worker may have died while idle, through no fault of this job.
            for _attempt in range(2):
                if self._closed:
                    raise Refusal(_("I am restarting. Send that again in a minute."))
                cut_off = time.time() + seconds + GRACE_SECONDS
                try:
                    return await self._try(job, seconds)
                except BrokenExecutor:
                    log.warning("A worker died, overran its budget or was stopped")
                    if time.time() > cut_off:
                        raise Refusal(_("That took too long, so I stopped it.")) from None
        raise Refusal(_("That broke off before it was done. Try again."))

    async def _try(self, job: Job[T], seconds: float) -> T:
        if self._idle:
            worker, retirement = self._idle.popitem()  # the latest, so that a spare one can retire
            retirement.cancel()
        else:
            worker = Worker(self._niceness)
        loop = asyncio.get_running_loop()
        self._busy.add(worker)
        try:
            return await loop.run_in_executor(worker, _work, job, seconds, in_use.get())
        finally:
            self._busy.remove(worker)
            if isinstance(sys.exception(), BrokenExecutor | asyncio.CancelledError):
                worker.dismiss()
            else:
                # The timer is no part of this request. In its context, the demo would wait for it.
                self._idle[worker] = Context().run(
                    loop.call_later, IDLE_SECONDS, self._retire, worker
                )

    def _retire(self, worker: Worker) -> None:
        del self._idle[worker]
        worker.dismiss()

    def close(self) -> None:
        """Ends every worker. Whoever is waiting for a job, or asks for one later, is told why."""
        self._closed = True
        for worker in [*self._idle, *self._busy]:
            worker.dismiss()


def _set_up_process(niceness: int, lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_exit_with_lifeline, args=[lifeline], daemon=True).start()


def _exit_with_lifeline(lifeline: Any) -> None:
    """The system cuts the line even for a bot that is killed outright."""
    wait([lifeline])
    os._exit(0)


def _work(job: Job[T], seconds: float, catalogue: Path | None) -> T:
    # This is the backstop for a job that ignores its budget: it logs where, and ends the process.
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True)
    try:
        with speaking(catalogue):
            return job(Budget(seconds))
    finally:
        faulthandler.cancel_dump_traceback_later()
