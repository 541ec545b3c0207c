"""Group commit: all that is asked for while one batch is being saved goes into the next.

A commit waits for the disk, and a hundred cost little more than one. When the bot is quiet each
batch is of one, so nothing waits for company.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")
Waiting = list[tuple[T, asyncio.Future[None]]]


class Batches(Generic[T]):
    def __init__(self, save: Callable[[list[T]], Awaitable[None]], outage: type[Exception]) -> None:
        """`save` saves all or none. Unless it raises `outage`, one item may be to blame."""
        self._save = save
        self._outage = outage
        self._waiting: Waiting[T] = []
        self._saving: asyncio.Task[None] | None = None

    async def add(self, item: T) -> None:
        """Returns once the item is saved."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((item, saved))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._drain())
        await saved

    async def finish(self) -> None:
        if self._saving:
            await asyncio.wait([self._saving])

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: Waiting[T]) -> None:
        failure = None
        try:
            await self._save([item for item, _ in batch])
        except Exception as error:
            failure = error
        if failure and not isinstance(failure, self._outage) and (half := len(batch) // 2):
            await self._settle(batch[:half])
            await self._settle(batch[half:])
            return
        for saved in (saved for _, saved in batch if not saved.cancelled()):
            if failure:
                saved.set_exception(failure)
            else:
                saved.set_result(None)
