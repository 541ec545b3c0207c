"""The sources of a puzzle, and how a later press finds them again."""

from contextlib import suppress
from typing import NamedTuple, Self

import discord
from cachetools import TTLCache

from misfortune.grids.solution import Options
from misfortune_bot import clock
from misfortune_bot.chat.uploads import Source, gone, sources_of

REMEMBERED = 500
KEEP_SECONDS = 3600


class Puzzle(NamedTuple):
    grid: Source
    words: Source | None = None

    def with_words(self, sources: list[Source]) -> "Puzzle":
        """Takes the word list that a reply brought, if it brought one."""
        return Puzzle(self.grid, *sources[:1]) if sources else self


class Rerun(NamedTuple):
    """All that is needed to solve a puzzle again. It travels in the ids of a reply's controls."""

    options: Options
    lenient: bool = False
    grid: str = ""  # a source's key
    words: str = ""  # empty for the bundled list

    def __str__(self) -> str:
        return ",".join([*self.options, f"{self.lenient:d}", self.grid, self.words])

    @classmethod
    def parse(cls, text: str) -> Self:
        mode, language, lenient, grid, words = text.split(",")
        return cls(Options(mode, language), lenient == "1", grid, words)


class RecentSources:
    """Keeps sources for a while, since those of a slash command or a form have no message."""

    def __init__(self) -> None:
        self._recent: TTLCache[str, Source] = TTLCache(
            REMEMBERED, KEEP_SECONDS, lambda: clock.now()
        )

    def keep(self, puzzle: Puzzle, options: Options, lenient: bool) -> Rerun:
        sources = {source.key: source for source in puzzle if source}
        self._recent.update(sources)
        return Rerun(options, lenient, *sources)

    async def find(self, rerun: Rerun, channel: discord.abc.Messageable) -> Puzzle:
        keys = filter(None, (rerun.grid, rerun.words))
        return Puzzle(*[self._recent.get(key) or await _fetch(key, channel) for key in keys])


async def _fetch(key: str, channel: discord.abc.Messageable) -> Source:
    with suppress(discord.NotFound, discord.Forbidden):
        for source in sources_of(await channel.fetch_message(int(key.partition(".")[0]))):
            if source.key == key:
                return source
    raise gone()
