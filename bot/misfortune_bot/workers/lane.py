"""Worker processes, which start when they are needed and go when they are idle."""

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
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, TypeVar

from misfortune.budget import Budget
from misfortune_bot.locales import Refusal, _, in_use, speaking
from misfortune_bot.workers.turns import Turns

GRACE_SECONDS = 3  # past its budget, before a job's process is ended
IDLE_SECONDS = 90  # after which a worker goes, and with it the memory of its largest job

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[Budget], T]
"""A top-level function, or a `partial` of one, in a module that does not import discord."""


class Worker(ProcessPoolExecutor):
    """A pool of one, so that it can die alone. It lives while the bot holds its lifeline."""

    def __init__(self, niceness: int) -> None:
        spawn = multiprocessing.get_context("spawn")  # A fork would copy the bot's sockets.
        far_end, self._lifeline = spawn.Pipe(duplex=False)
        super().__init__(1, spawn, _settle_in, (niceness, far_end))

    def dismiss(self) -> None:
        """Ends it at once, even in the middle of a job."""
        self._lifeline.close()
        self.shutdown(wait=False)


class Lane:
    """Workers that share a queue. A job's budget starts when a worker takes it up."""

    def __init__(self, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._turns = Turns(size)
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._busy: set[Worker] = set()
        self._closed = False

    async def run(self, job: Job[T], seconds: float) -> T:
        async with self._turns.take():
            # A worker may have died while idle, through no fault of this job.
            for _try in range(2):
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
        loop, worker = asyncio.get_running_loop(), self._take()
        self._busy.add(worker)
        try:
            return await loop.run_in_executor(worker, _work, job, seconds, in_use.get())
        finally:
            self._busy.remove(worker)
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
        """Ends every worker. Whoever is waiting for a job, or asks for one later, is told why."""
        self._closed = True
        for worker in list(self._idle):
            self._retire(worker)
        for worker in self._busy:
            worker.dismiss()


def _settle_in(niceness: int, lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_leave_when_cut, args=[lifeline], daemon=True).start()


def _leave_when_cut(lifeline: Any) -> None:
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
