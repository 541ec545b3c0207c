"""Servers' own word lists: a row for each length of each."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from sqlalchemy import Executable, Row, delete, func, insert, select, update

from misfortune.hangman.par import Par
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.config import Shards
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.games import served_by
from misfortune_bot.storage.lexicons import ERASE_UNUSED, Lexicons
from misfortune_bot.storage.tables import lists


class ListLength(NamedTuple):
    """A list's words of one length."""

    digest: str
    words: int
    par: Par

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        return cls(row.lexicon, row.words, Par(row.par_low, row.par_high))


class Lists:
    def __init__(self, database: Database, lexicons: Lexicons) -> None:
        self._database = database
        self._lexicons = lexicons

    async def sizes(self, guild_id: int) -> dict[str, int]:
        """Returns each list's name, and how many words it has."""
        query = select(lists.c.name, func.sum(lists.c.words).label("words"))
        query = query.filter_by(guild_id=guild_id).group_by(lists.c.name).order_by(lists.c.name)
        return {row.name: row.words for row in await self._database.rows(query)}

    async def lengths(self, guild_id: int, name: str) -> dict[int, ListLength]:
        query = select(lists).filter_by(guild_id=guild_id, name=name).order_by(lists.c.length)
        return {row.length: ListLength.of(row) for row in await self._database.rows(query)}

    async def put(self, guild_id: int, name: str, pars: Mapping[Lexicon, Par]) -> None:
        """Replaces whatever has the name. Games keep the words that they started with."""
        statements: list[Executable] = [delete(lists).filter_by(guild_id=guild_id, name=name)]
        for lexicon, par in pars.items():
            statements.append(self._lexicons.storing(lexicon))
            statements.append(
                insert(lists).values(
                    guild_id=guild_id,
                    name=name,
                    length=lexicon.length,
                    lexicon=lexicon.digest,
                    words=len(lexicon),
                    par_low=par.low,
                    par_high=par.high,
                    settled=par.exact,
                )
            )
        await self._database.write(*statements, *ERASE_UNUSED)
        await self._database.scrub()

    async def remove(self, guild_id: int, name: str) -> None:
        await self.put(guild_id, name, {})

    async def unsettled(self, shards: Shards) -> ListLength | None:
        """Returns the smallest length whose par has not had its long search."""
        query = select(lists).filter_by(settled=False).where(served_by(shards, lists.c.guild_id))
        for row in await self._database.rows(query.order_by(lists.c.words).limit(1)):
            return ListLength.of(row)
        return None

    async def settle(self, digest: str, par: Par) -> None:
        rows = update(lists).filter_by(lexicon=digest, settled=False)
        await self._database.write(rows.values(par_low=par.low, par_high=par.high, settled=True))
