"""Starting words, stored once for each hash, so that a list can change under an open game."""

import asyncio
from weakref import WeakValueDictionary

from sqlalchemy import Executable, delete, exists, select

from misfortune.words.lexicon import Lexicon, parse_lexicon
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, lexicons, lists

DELETE_UNUSED = delete(lexicons).where(
    ~exists().where(games.c.lexicon == lexicons.c.digest),
    ~exists().where(lists.c.lexicon == lexicons.c.digest),
)


class Lexicons:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_use: WeakValueDictionary[str, Lexicon] = WeakValueDictionary()

    async def get(self, digest: str) -> Lexicon:
        """Ready to play on."""
        return self._in_use.get(digest) or await self.ready(await self.read(digest))

    async def read(self, digest: str) -> Lexicon:
        """The words alone, to hand to a worker."""
        text = await self._database.value(select(lexicons.c.text).filter_by(digest=digest))
        return parse_lexicon(text)

    async def ready(self, lexicon: Lexicon) -> Lexicon:
        """The one copy that all games on these words share, indexed off the event loop."""
        if (shared := self._in_use.get(lexicon.digest)) is not None:
            return shared
        await asyncio.to_thread(lambda: lexicon.at)
        return self._in_use.setdefault(lexicon.digest, lexicon)

    async def keep(self, lexicon: Lexicon) -> list[Executable]:
        """What must be written along with a row that refers to the lexicon."""
        if await self._database.value(select(exists().where(lexicons.c.digest == lexicon.digest))):
            return []
        insert = self._database.insert(lexicons).values(digest=lexicon.digest, text=lexicon.text)
        return [insert.on_conflict_do_nothing()]
