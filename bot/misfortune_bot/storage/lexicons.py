"""Starting words, stored once for each hash, so that a list can change under an open game."""

import asyncio
from weakref import WeakValueDictionary

from sqlalchemy import Executable, delete, exists, func, select, update

from misfortune.vocab.language import LISTS
from misfortune.vocab.lexicon import Lexicon, WordsErased, parse_lexicon
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, lexicons, lists

DELETE_UNUSED = delete(lexicons).where(
    ~exists().where(games.c.lexicon == lexicons.c.digest),
    ~exists().where(lists.c.lexicon == lexicons.c.digest),
)

# One game is enough to tell a bundled list's words, which have too many games to look through.
_PLAYED_AS = select(games.c.list_name).where(games.c.lexicon == lexicons.c.digest).limit(1)
_REMOVED = select(lexicons.c.digest).where(
    ~exists().where(lists.c.lexicon == lexicons.c.digest),
    func.coalesce(_PLAYED_AS.correlate(lexicons).scalar_subquery(), "").not_in(LISTS),
)
# An ended game keeps its record, and lets go of a removed list's words once its ending is drawn.
_DROP_WORDS = (
    update(games)
    .where(games.c.lexicon.in_(_REMOVED.correlate(None)), games.c.list_name.not_in(LISTS))
    .where(games.c.ended_at.is_not(None), games.c.drawn >= games.c.turns)
    .values(lexicon=None, opening={})
)
ERASE_UNUSED = _DROP_WORDS, DELETE_UNUSED


class Lexicons:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_use: WeakValueDictionary[str, Lexicon] = WeakValueDictionary()

    async def get(self, digest: str) -> Lexicon:
        """Returns the words, indexed for play and shared by all their games."""
        return self._in_use.get(digest) or await self.ready(await self.read(digest))

    async def read(self, digest: str) -> Lexicon:
        """Returns the words with no index, to hand to a worker."""
        text = await self._database.value(select(lexicons.c.text).filter_by(digest=digest))
        if text is None:  # The list went while this request was on its way.
            raise WordsErased
        return parse_lexicon(text)

    async def ready(self, lexicon: Lexicon) -> Lexicon:
        """Returns the one copy that all games on these words share, indexed off the event loop."""
        if (shared := self._in_use.get(lexicon.digest)) is not None:
            return shared
        await asyncio.to_thread(lambda: (lexicon.at, lexicon.gaps))
        return self._in_use.setdefault(lexicon.digest, lexicon)

    async def keep(self, lexicon: Lexicon) -> list[Executable]:
        """Returns what must be written along with a row that refers to the lexicon."""
        if await self._database.value(select(exists().where(lexicons.c.digest == lexicon.digest))):
            return []
        return [self.storing(lexicon)]

    def storing(self, lexicon: Lexicon) -> Executable:
        insert = self._database.insert(lexicons).values(digest=lexicon.digest, text=lexicon.text)
        return insert.on_conflict_do_nothing()

    async def erase_unused(self) -> None:
        if await self._database.rows(_REMOVED.limit(1)):
            await self._database.write(*ERASE_UNUSED)
            await self._database.scrub()
