"""Takes a puzzle's sources to a worker, and keeps for a while what a later press will need."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from cachetools import TTLCache

from misfortune.errors import MisfortuneError
from misfortune.reading.inputs import Input, Role
from misfortune_bot import clock
from misfortune_bot.chat.delivery import FAULTS
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.uploads import MAX_BYTES, Source, origin_of
from misfortune_bot.cogs.bestword import jobs
from misfortune_bot.cogs.bestword.jobs import Outcome, Sent
from misfortune_bot.cogs.bestword.rerun import SKIPS_LONG, Rerun, Roles
from misfortune_bot.cogs.bestword.said import said_in
from misfortune_bot.locales import Refusal, gone
from misfortune_bot.workers import JOB_SECONDS, Workers

PICTURE_SECONDS = 60  # A new worker must first load the reader, which is slow on a small host.
KEEP_SECONDS = 3600
KEPT_SOURCES = 500
KEPT_BYTES = 32 << 20
MAX_BARE_GRID = 64 << 10  # bytes


class Solver:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # The sources of a slash command or a form have no message to be fetched from again.
        self._sources: TTLCache[str, Source] = TTLCache(KEPT_SOURCES, KEEP_SECONDS, _now)
        self._readings: TTLCache[object, bytes] = TTLCache(KEPT_BYTES, KEEP_SECONDS, _now, len)

    def keep(self, sources: list[Source]) -> Roles:
        self._sources.update((source.key, source) for source in sources)
        return {source.key: source.role for source in sources}

    async def solve(self, request: Request, rerun: Rerun, own: Roles, earlier: Roles) -> Outcome:
        """Makes one trip to a worker. With no sources of its own, it reuses an earlier reading."""
        request.place.require("attach_files")
        with self._workers.admit(request.user.id):
            reading = None if own else self._readings.get(_what_was_read(rerun))
            picture = None
            draws_on_it = reading and rerun.options.mode != "boggle"
            if rerun.picture and (draws_on_it or not (reading or rerun.picture == rerun.grid)):
                with suppress(Refusal):  # No picture is kept. If it has gone, tiles are drawn.
                    picture = await self._download(request, rerun.picture, Role.GRID)
            if reading:
                job, seconds = partial(jobs.solve_again, reading, picture, rerun), JOB_SECONDS
            else:
                mine = await self._sent(request, own, needed=own)
                theirs = await self._sent(request, earlier, needed={} if own else earlier)
                job = partial(jobs.read_and_solve, mine, theirs, picture, rerun)
                slow = picture or any(each.is_picture for each in (mine | theirs).values())
                seconds = PICTURE_SECONDS if slow else JOB_SECONDS
            outcome = await request.slowly(self._workers.heavy(job, seconds))
        if 0 < len(outcome.reading) <= KEPT_BYTES:
            self._readings[_what_was_read(outcome.rerun)] = outcome.reading
        return outcome

    async def holds_a_grid(self, own: list[Source], theirs: list[Source]) -> bool:
        """Says whether small files that came with no command call for an answer.

        It waits behind any job of the sender's, so that a grid is never passed over in silence.
        """
        with suppress(MisfortuneError, *FAULTS):
            mine, others = [
                [await source.download() for source in sources if source.size <= MAX_BARE_GRID]
                for sources in (own, theirs)
            ]
            job = partial(jobs.holds_a_grid, mine, others)
            return bool(mine or others) and await self._workers.heavy(job)
        return False

    async def _sent(self, request: Request, roles: Roles, needed: Roles) -> Sent:
        sent = {}
        for key, role in roles.items():
            with suppress(*() if key in needed else (Refusal,)):
                sent[key] = await self._download(request, key, role)
        return sent

    async def _download(self, request: Request, key: str, role: Role) -> Input:
        if key not in self._sources and request.place.can_post:  # Else it can read no message.
            with suppress(discord.NotFound, discord.Forbidden):
                message = await request.place.channel.fetch_message(origin_of(key))
                self.keep(said_in(message, request.language).sources)
        if not (source := self._sources.get(key)):
            raise gone()
        self._workers.make_room(min(source.size, MAX_BYTES))
        return replace(await source.download(), role=role)


def _what_was_read(rerun: Rerun) -> object:
    return rerun.grid, rerun.words, rerun.choice, SKIPS_LONG in rerun.flags


def _now() -> float:
    return clock.now()
