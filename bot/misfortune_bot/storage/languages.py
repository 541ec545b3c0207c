"""The language of each server, and of each DM, that does not speak English."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import Executable, delete, insert, select

from misfortune.vocab.language import ENGLISH, PLAYABLE, Language
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import languages


class Languages:
    """All are held in memory, since an event must wait for nothing on its way to a game."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._spoken: dict[int, Language] = {}

    async def load(self) -> None:
        rows = await self._database.rows(select(languages).where(languages.c.code.in_(PLAYABLE)))
        self._spoken = {row.id: PLAYABLE[row.code] for row in rows}

    def of(self, guild_id: int, channel_id: int = 0) -> Language:
        return self._spoken.get(guild_id or channel_id, ENGLISH)

    async def choose(self, place_id: int, language: Language, player_id: int | None = None) -> None:
        """Sets the language of a server, or of a player's DM."""
        statements: list[Executable] = [delete(languages).filter_by(id=place_id)]
        if language is not ENGLISH:
            row = {"id": place_id, "code": language.code, "player_id": player_id}
            statements.append(insert(languages).values(row))
        await self._database.write(*statements)
        self._spoken[place_id] = language

    @asynccontextmanager
    async def following(
        self, channel_id: int, player_id: int, language: Language
    ) -> AsyncIterator[None]:
        """Gives a DM its player's language at once, and saves it when they have been answered."""
        if changed := language is not self.of(0, channel_id):
            self._spoken[channel_id] = language
        try:
            yield
        finally:
            if changed:  # It is looked up again, since they may just have been forgotten.
                await self.choose(channel_id, self.of(0, channel_id), player_id)
