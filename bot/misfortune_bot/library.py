"""The word lists that a server can play: the bundled ones, and its own."""

from random import Random

from misfortune.errors import MisfortuneError
from misfortune.hangman.houses import of_length, pick_length
from misfortune.hangman.par import Par
from misfortune.prose import listed
from misfortune.words.lexicon import Lexicon
from misfortune_bot.bundled import bundled
from misfortune_bot.solving import known_par
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.lists import Lists
from misfortune_data.words import LISTS


class Library:
    def __init__(self, lists: Lists, lexicons: Lexicons) -> None:
        self._lists = lists
        self._lexicons = lexicons

    async def names(self, guild_id: int) -> list[str]:
        return [*LISTS, *await self._lists.sizes(guild_id)]

    async def take(self, guild_id: int, name: str, length: int | None) -> tuple[Lexicon, Par]:
        """A list's words of that length, or of one that plays well, and their par."""
        if name in LISTS:
            by_length = bundled(name)
            length = _choose(length, {n: len(lexicon) for n, lexicon in by_length.items()})
            lexicon = await self._lexicons.ready(of_length(by_length, length))
            return lexicon, known_par(lexicon)
        if not (shelves := await self._lists.shelves(guild_id, name)):
            names = listed(await self.names(guild_id), "or")
            raise MisfortuneError(f"There is no such list here. Try {names}.")
        shelf = of_length(shelves, _choose(length, {n: s.words for n, s in shelves.items()}))
        return await self._lexicons.get(shelf.digest), shelf.par


def _choose(length: int | None, counts: dict[int, int]) -> int:
    return pick_length(counts, Random()) if length is None else length
