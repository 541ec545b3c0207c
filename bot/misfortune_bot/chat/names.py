"""Players' names. They are kept in memory for two days, and never stored.

A mention that does not ping shows as "@unknown-user" to a reader who has not met that player.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord
from cachetools import TTLCache

from misfortune.games.match import DAY
from misfortune.moves import NOBODY
from misfortune_bot.chat.delivery import FAULTS
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.text import literal, mention
from misfortune_bot.locales import _

REMEMBERED, KEEP_SECONDS = 50_000, 2 * DAY
ASKING_SECONDS = 1.5
MAX_ASKED = 100  # as many as Discord looks up at once
GONE = ""  # the name of someone who has left the server


class Names:
    def __init__(self) -> None:
        self._known: TTLCache[tuple[int, int], str] = TTLCache(REMEMBERED, KEEP_SECONDS)

    def note(self, guild_id: int, user: discord.abc.User) -> None:
        """A nickname stays in its server, and all places that are no server's share one id."""
        own_name = user.global_name or user.name
        self._known[guild_id, user.id] = user.display_name if guild_id else own_name

    def forget(self, player: int) -> None:
        for key in [key for key in self._known if key[1] == player]:
            self._known.pop(key, None)

    def unknown(self, place: Place, players: Iterable[int]) -> list[int]:
        return [p for p in players if p > NOBODY and (place.guild_id, p) not in self._known]

    async def look_up(self, place: Place, players: Iterable[int]) -> None:
        """Asks Discord for the names that are not known. It costs none of the bot's calls."""
        guild, known, unknown = place.guild, self._known, self.unknown(place, players)[:MAX_ASKED]
        if guild and unknown:
            with suppress(*FAULTS):  # A time-out is among them.
                query = guild.query_members(user_ids=unknown, limit=MAX_ASKED, cache=False)
                members = await asyncio.wait_for(query, ASKING_SECONDS)
                found = {member.id: member.display_name for member in members}
                known.update({(guild.id, player): found.get(player, GONE) for player in unknown})

    def here(self, place: Place) -> Callable[[int], str]:
        """Returns what names a player on a card. With no name known, it gives a mention."""

        def name(player: int) -> str:
            known = self._known.get((place.guild_id, player))
            if player <= NOBODY or known == GONE:
                return _("Someone")
            return literal(known) if known else mention(player)

        return name
