"""`hunt`. Its words come in as any guess does."""

from functools import partial
from random import Random
from typing import ClassVar

from cachetools import LRUCache

from misfortune.games.hunt import Hunt, OthersAreHunting
from misfortune.grids.grid import Grid, Path
from misfortune.vocab.language import PLAYABLE, Language
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.hunt import cards, jobs
from misfortune_bot.feature import GameFeature, Playable, command
from misfortune_bot.locales import N_
from misfortune_bot.sessions.loop import start_of

PICTURE_BYTES = 8 << 20


class HuntCog(GameFeature[Hunt]):
    kind = Hunt
    reply = staticmethod(cards.reply)
    sentences: ClassVar = {
        OthersAreHunting: N_("Others have found words, so the hunt runs to its end.")
    }

    async def cog_load(self) -> None:
        self._pictures: LRUCache[tuple[Grid, Path, Language], bytes] = LRUCache(PICTURE_BYTES, len)

    async def draw(self, match: Hunt, audience: Audience) -> Card:
        puzzle = match.puzzle
        subject = puzzle.grid, puzzle.best if match.over else (), puzzle.language
        if not (png := self._pictures.get(subject)):
            png = await self.services.workers.move(partial(jobs.draw, *subject))
            self._pictures[subject] = png
        return (cards.ending if match.over else cards.board)(match, audience, png)

    @command(N_("Race to find words in a grid, for three minutes"))
    async def hunt(self, request: Request, language: Playable | None = None) -> None:
        await self._begin(request, language or request.language)

    @cards.AGAIN.handler
    async def again(self, request: Request, code: str) -> None:
        await self._begin(request, PLAYABLE[code])

    async def _begin(self, request: Request, language: Language) -> None:
        request.place.require("attach_files")
        puzzle = await self.heavy(request, partial(jobs.deal, language, Random()))
        await self.services.loop.start(request, Hunt(start_of(request, "grid"), puzzle))
