"""`hunt`. Its words come in as any guess does."""

from functools import partial

from cachetools import LRUCache

from misfortune.games.hunt import Hunt
from misfortune.grids.grid import Grid, Path
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.hunt import cards, jobs
from misfortune_bot.feature import GameFeature, command
from misfortune_bot.locales import N_
from misfortune_bot.sessions.loop import start_of
from misfortune_bot.workers import JOB_SECONDS

PICTURE_BYTES = 8 << 20


class HuntCog(GameFeature[Hunt]):
    kind = Hunt

    async def cog_load(self) -> None:
        self._pictures: LRUCache[tuple[Grid, Path], bytes] = LRUCache(PICTURE_BYTES, len)
        self.services.loop.receipts[Hunt] = cards.receipt

    async def draw(self, match: Hunt, audience: Audience) -> Card:
        subject = match.ground.grid, match.ground.best if match.over else ()
        if not (png := self._pictures.get(subject)):
            png = await self.services.workers.move(partial(jobs.draw, *subject), JOB_SECONDS)
            self._pictures[subject] = png
        if match.over:
            return cards.ending(match, audience, png, await self.services.games.earned(match.id))
        return cards.board(match, audience, png)

    @command(N_("Race to find words in a grid, for three minutes"))
    async def hunt(self, request: Request) -> None:
        await self.begin(request)

    @cards.AGAIN.handler
    async def begin(self, request: Request) -> None:
        request.place.require("attach_files")
        with self.services.workers.admit(request.user.id):
            ground = await request.slowly(self.services.workers.heavy(jobs.deal))
        await self.services.loop.start(request, Hunt(start_of(request, "grid"), ground))
