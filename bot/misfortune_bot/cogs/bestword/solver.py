"""Takes a puzzle's sources to a worker, and keeps for a while what a later press will need."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from misfortune.errors import MisfortuneError
from misfortune_bot import clock
from misfortune_bot.chat.delivery import FAULTS
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.uploads import Source, gone
from misfortune_bot.cogs.bestword import jobs
from misfortune_bot.cogs.bestword.jobs import Download, Outcome, Sent
from misfortune_bot.cogs.bestword.rerun import Rerun, Roles
from misfortune_bot.cogs.bestword.said import role_of, said_in
from misfortune_bot.locales import Refusal
from misfortune_bot.media.puzzles import Picture
from misfortune_bot.media.text import Upload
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
        self._readings: TTLCache[tuple[str, str, bool], bytes] = TTLCache(
            KEPT_BYTES, KEEP_SECONDS, _now, len
        )

    def keep(self, sources: list[Source]) -> Roles:
        self._sources.update((source.key, source) for source in sources)
        return {source.key: role_of(source) for source in sources}

    async def typed_text(self, request: Request, key: str) -> str:
        """Returns a source's text if it was typed or pasted, and can still be had."""
        with suppress(Refusal, *FAULTS):
            source = self._sources.get(key) or await self._fetch(request, key)
            return source.content.strip() if isinstance(source.content, str) else ""
        return ""

    async def solve(
        self,
        request: Request,
        rerun: Rerun,
        own: Roles,
        earlier: Roles,
        at_hand: dict[str, Download] | None = None,
    ) -> Outcome:
        """Makes one trip to a worker. With no sources of its own, it reuses an earlier reading."""

        async def sent(roles: Roles) -> list[Sent]:
            downloads = (self._download(request, key, at_hand or {}) for key in roles)
            return list(map(Sent, roles, roles.values(), await asyncio.gather(*downloads)))

        async def picture() -> Picture | None:
            """No picture is kept. If it has gone, the answer is drawn on tiles."""
            upload = await self._download(request, rerun.picture, {}) if rerun.picture else None
            return Picture(*upload) if isinstance(upload, Upload) else None

        request.place.require("attach_files")
        with self._workers.admit(request.user.id):
            seconds = JOB_SECONDS
            if not own and (reading := self._readings.get(_reading_key(rerun))):
                job = partial(jobs.solve_again, reading, await picture(), rerun)
            else:
                corrected = await picture() if rerun.picture != rerun.grid else None
                mine, theirs = await sent(own), await sent(earlier)
                job = partial(jobs.read_and_solve, mine, theirs, corrected, rerun)
                if corrected or any(each.is_picture for each in mine + theirs):
                    seconds = PICTURE_SECONDS
            outcome = await request.slowly(self._workers.heavy(job, seconds))
        if outcome.reading:
            self._readings[_reading_key(outcome.rerun)] = outcome.reading
        return outcome

    async def peek(
        self, request: Request, own: list[Source], theirs: list[Source]
    ) -> dict[str, Download]:
        """Returns the small files if they call for an answer. It reports no failure.

        It waits behind any job of the sender's, so that a grid is never passed over in silence.
        """

        async def small(sources: list[Source]) -> dict[str, Download]:
            return {s.key: await s.download() for s in sources if s.size <= MAX_BARE_GRID}

        with suppress(MisfortuneError, *FAULTS):
            mine, others = await small(own), await small(theirs)
            job = partial(jobs.holds_a_grid, [*mine.values()], [*others.values()])
            called_for = bool(mine or others) and await self._workers.heavy(job)
            return mine | others if called_for else {}
        return {}

    async def _download(self, request: Request, key: str, at_hand: dict[str, Download]) -> Download:
        try:
            if key in at_hand:
                return at_hand[key]
            return await (self._sources.get(key) or await self._fetch(request, key)).download()
        except Refusal as refusal:
            return refusal

    async def _fetch(self, request: Request, key: str) -> Source:
        if not request.place.can_post:  # Nor can it read a message there.
            raise gone()
        with suppress(discord.NotFound, discord.Forbidden):
            message = await request.place.channel.fetch_message(int(key.partition(".")[0]))
            if key in self.keep(said_in(message, request.language).sources):
                return self._sources[key]
        raise gone()


def _reading_key(rerun: Rerun) -> tuple[str, str, bool]:
    return rerun.grid, rerun.words, rerun.lenient


def _now() -> float:
    return clock.now()
