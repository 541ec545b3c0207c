"""Processes for all work that takes more than a few milliseconds."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from misfortune_bot.locales import Busy, Refusal, _
from misfortune_bot.workers.lane import Job, Lane, T
from misfortune_bot.workers.turns import asker

JOB_SECONDS = 20
MAX_JOBS = 32  # waiting or running; each may hold an upload in memory
MAX_JOBS_A_SERVER = 6
MAX_HELD = 140 * 10**6  # bytes of all the admitted jobs' uploads


class Workers:
    """Three lanes, so that a move never queues behind an upload, nor that behind a chore."""

    def __init__(self) -> None:
        self._moves = Lane(3, niceness=1)
        self._heavy = Lane(3, niceness=10)
        self._background = Lane(1, niceness=19)
        self._admitted: dict[int, int] = {}  # each member's server
        self._held: Counter[int] = Counter()  # the bytes of each member's uploads

    async def move(self, job: Job[T], seconds: float) -> T:
        """Runs a short job that a game waits for."""
        return await self._moves.run(job, seconds)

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

    async def heavy(self, job: Job[T], seconds: float = JOB_SECONDS) -> T:
        """Runs an upload, a review or a picture. Call it inside `admit`."""
        return await self._heavy.run(job, seconds)

    async def background(self, job: Job[T]) -> T:
        """Runs work that no one is waiting for."""
        return await self._background.run(job, JOB_SECONDS)

    def close(self) -> None:
        for lane in (self._moves, self._heavy, self._background):
            lane.close()
