"""The word lists that a server can play: the bundled ones, and its own."""

import asyncio
from collections.abc import Callable

from misfortune.hangman.houses import of_length
from misfortune.hangman.par import Par
from misfortune.vocab.language import LISTS, Language
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import bundled, known_par
from misfortune_bot.locales import Refusal, _, listed
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.lists import ListLength, Lists


class Library:
    def __init__(self, lists: Lists, lexicons: Lexicons) -> None:
        self._lists = lists
        self._lexicons = lexicons

    async def names(self, guild_id: int) -> list[str]:
        return [*LISTS, *await self._lists.sizes(guild_id)]

    async def take(
        self, guild_id: int, name: str, language: Language, pick: Callable[[dict[int, int]], int]
    ) -> tuple[Lexicon, Par]:
        """Returns a list's words of one length, and their par. `pick` is told how many each has.

        A server's own list keeps the language that it was uploaded in.
        """
        if name in LISTS:
            by_length = await asyncio.to_thread(bundled, name, language)
            lexicon = of_length(by_length, pick({n: len(each) for n, each in by_length.items()}))
            return await self._lexicons.ready(lexicon), known_par(lexicon)
        lengths = await self._own(guild_id, name)
        own = of_length(lengths, pick({n: each.words for n, each in lengths.items()}))
        return await self._lexicons.get(own.digest), own.par

    async def whole(self, guild_id: int, name: str, language: Language) -> list[Lexicon]:
        """Returns a list's words of every length."""
        if name in LISTS:
            return list((await asyncio.to_thread(bundled, name, language)).values())
        lengths = await self._own(guild_id, name)
        return [await self._lexicons.read(each.digest) for each in lengths.values()]

    async def _own(self, guild_id: int, name: str) -> dict[int, ListLength]:
        if lengths := await self._lists.lengths(guild_id, name):
            return lengths
        names = listed(await self.names(guild_id), "or")
        raise Refusal(_("There is no such list here. Try {names}.", names=names))
