"""Chooses the view for a game, and fetches what it needs beyond the game itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

from misfortune.games.hunt import Hunt
from misfortune.games.match import Kind, Match, day_of
from misfortune.games.settings import Settings
from misfortune.grids.grid import Grid, Path
from misfortune_bot.caches import Recent
from misfortune_bot.jobs import games as jobs
from misfortune_bot.storage.dailies import Dailies
from misfortune_bot.storage.guilds import Guilds
from misfortune_bot.storage.records import Records
from misfortune_bot.views import daily, duel, hangman, hunt, reverse
from misfortune_bot.views.cards import Card
from misfortune_bot.views.look import Look
from misfortune_bot.workers import JOB_SECONDS, Workers

CACHED_PICTURES = 200


class Drawing:
    def __init__(
        self,
        look: Callable[[int, Settings], Look],
        guilds: Guilds,
        records: Records,
        dailies: Dailies,
        workers: Workers,
    ) -> None:
        self._look = look
        self._guilds = guilds
        self._records = records
        self._dailies = dailies
        self._workers = workers
        self._pictures: Recent[tuple[Grid, Path], bytes] = Recent(CACHED_PICTURES)

    async def look(self, guild_id: int) -> Look:
        return self._look(guild_id, await self._guilds.settings(guild_id))

    async def public(self, match: Match[Any]) -> Card:
        """A game's board in its channel."""
        look = await self.look(match.guild_id)
        if match.kind is Kind.REVERSE:
            return reverse.board(match, look)
        if match.kind is Kind.HUNT:
            return hunt.board(match, look, await self._picture(match.game))
        earned = await self._records.earned(match.id) if match.game.over else {}
        if match.kind is Kind.DUEL:
            return duel.board(match, look, earned)
        return (
            hangman.ending(match, look, earned) if match.game.over else hangman.board(match, look)
        )

    async def private(self, match: Match[Any], player: int, guild_id: int) -> Card:
        """A player's own board, in whichever server they have opened it."""
        look = await self.look(guild_id)
        if match.kind is Kind.DUEL:
            return duel.side(match, player, look)
        if not match.game.over:
            return daily.board(match, look)
        day = day_of(match.started_at)
        results = await self._dailies.results(guild_id, day)
        points = (await self._records.earned(match.id)).get(player, 0)
        return daily.ending(match, look, points, await self._dailies.streak(player, day), results)

    async def _picture(self, game: Hunt) -> bytes:
        subject = game.grid, game.best if game.over else ()
        if png := self._pictures.get(subject):
            return png
        png = await self._workers.move(partial(jobs.draw_grid, *subject), JOB_SECONDS)
        return self._pictures.put(subject, png)
