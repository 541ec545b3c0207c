"""One user's turn at the workers: which file is the grid, and what is in it."""

from collections.abc import MutableMapping
from functools import partial

from misfortune.grids.classic import MissingFile, UnreadableFile
from misfortune.grids.reader import Likeness
from misfortune_bot.chat.uploads import Source
from misfortune_bot.cogs.bestword import jobs
from misfortune_bot.cogs.bestword.puzzle import Puzzle, Rerun
from misfortune_bot.locales import Refusal, _
from misfortune_bot.media.text import Upload
from misfortune_bot.workers import Workers

Readings = MutableMapping[tuple[str, str, bool], jobs.PackedReading]
"""What was read of recent puzzles, by their sources' keys and whether it was lenient."""


class Reader:
    """Downloads each file once, however many jobs look at it."""

    def __init__(self, workers: Workers, readings: Readings) -> None:
        self._workers = workers
        self._readings = readings
        self._uploads: dict[str, Upload] = {}

    async def _upload(self, source: Source) -> Upload:
        if source.key not in self._uploads:
            self._uploads[source.key] = await source.download()
        return self._uploads[source.key]

    async def likeness(self, source: Source) -> Likeness:
        _check_size(source)
        return await self._workers.heavy(partial(jobs.resemblance, await self._upload(source)))

    async def is_well_formed(self, source: Source) -> bool:
        return (await self.likeness(source)).well_formed

    async def has_own_grid(self, sources: list[Source]) -> bool:
        """Says whether they are more than a word list for some other message's grid."""
        if len(sources) != 1:
            return bool(sources)
        like = await self.likeness(sources[0])
        return like.sized or like.spaced or (sources[0].pasted and like.rectangular)

    async def is_any_kind_of_grid(self, source: Source) -> bool:
        like = await self.likeness(source)
        return like.spaced or like.rectangular or like.well_formed

    async def arrange(self, sources: list[Source]) -> Puzzle:
        for source in sources:
            _check_size(source)
        match sources:
            case [only]:
                return Puzzle(only)
            case [first, second]:
                swapped = await self.likeness(second) > await self.likeness(first)
                return Puzzle(second, first) if swapped else Puzzle(first, second)
        advice = _(
            "Attach one grid file, or paste the grid in a code block. "
            "A word file may go with it; without one I use the bundled list."
        )
        raise MissingFile(Refusal(advice))

    async def answer(self, puzzle: Puzzle, rerun: Rerun) -> jobs.Answer:
        key = rerun.grid, rerun.words, rerun.lenient
        if not (reading := self._readings.get(key)):
            words = await self._upload(puzzle.words) if puzzle.words else None
            job = partial(jobs.read, await self._upload(puzzle.grid), words, rerun.lenient)
            reading = self._readings[key] = await self._workers.heavy(job)
        return await self._workers.heavy(partial(jobs.answer, reading, rerun.options))


def _check_size(source: Source) -> None:
    try:
        source.check_size()
    except Refusal as error:
        raise UnreadableFile(error) from None
