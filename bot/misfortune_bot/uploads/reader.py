"""One user's turn at the workers: which file is the grid, and what is in it."""

from functools import partial

from misfortune.grids.errors import MissingFile
from misfortune.grids.reader import Likeness
from misfortune.grids.solution import Options
from misfortune_bot.jobs import grids as jobs
from misfortune_bot.jobs.grids import Upload
from misfortune_bot.uploads.sources import Pair, Source
from misfortune_bot.workers import Workers


class Reader:
    """Downloads each file once, however many jobs look at it."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._uploads: dict[str, Upload] = {}

    async def _upload(self, source: Source) -> Upload:
        if source.key not in self._uploads:
            self._uploads[source.key] = await source.download()
        return self._uploads[source.key]

    async def likeness(self, source: Source) -> Likeness:
        return await self._workers.heavy(partial(jobs.resemblance, await self._upload(source)))

    async def is_well_formed(self, source: Source) -> bool:
        job = partial(jobs.is_well_formed, await self._upload(source))
        return await self._workers.heavy(job)

    async def has_own_grid(self, sources: list[Source]) -> bool:
        """Whether they are more than a word list for some other message's grid."""
        if len(sources) != 1:
            return bool(sources)
        like = await self.likeness(sources[0])
        return like.sized or like.spaced or (sources[0].pasted and like.rectangular)

    async def is_any_kind_of_grid(self, source: Source) -> bool:
        like = await self.likeness(source)
        return like.spaced or like.rectangular or await self.is_well_formed(source)

    async def arrange(self, sources: list[Source]) -> Pair:
        for source in sources:
            source.check_size()
        match sources:
            case [only]:
                return Pair(only)
            case [first, second]:
                swapped = await self.likeness(second) > await self.likeness(first)
                return Pair(second, first) if swapped else Pair(first, second)
        raise MissingFile(
            "Attach one grid file, or paste the grid in a code block. "
            "A word file may go with it; without one I use the bundled list."
        )

    async def answer(self, pair: Pair, options: Options) -> jobs.Answer:
        words = await self._upload(pair.words) if pair.words else None
        grid = await self._upload(pair.grid)
        return await self._workers.heavy(partial(jobs.answer, grid, words, options))
