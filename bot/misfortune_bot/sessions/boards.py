"""Keeps one true board on show for each game and viewer.

At most one send is in flight for each, and it shows every move made before it set out, so under a
rate limit boards merge and never queue. The database records how much a channel's board shows. If
a send or the process fails, `catch_up` finds the difference and draws it.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from misfortune.games.match import Match
from misfortune.moves import NOBODY
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import FAULTS, describe, is_refusal
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.surfaces import Surface
from misfortune_bot.locales import catalogue, speaking
from misfortune_bot.sessions.open_games import OpenGames
from misfortune_bot.storage.database import StorageError
from misfortune_bot.storage.settings import ServerSettings

log = logging.getLogger(__name__)


class Boards:
    def __init__(self, open_games: OpenGames, settings: ServerSettings) -> None:
        self._open_games = open_games
        self._settings = settings
        self.artists: dict[type[Match], Callable[[Any, Audience], Awaitable[Card]]] = {}
        """What draws each kind of game. Its feature puts it here."""

    async def show(self, game_id: int, surface: Surface) -> bool:
        """Brings a surface up to date. Returns False if it already was."""
        async with self._open_games.session(game_id).drawing[surface.viewer]:
            match = await self._open_games.get(game_id)
            if surface.drawn >= len(match.turns):
                return False
            settings = await self._settings.get(surface.place.guild_id)
            with speaking(catalogue(surface.locale)):
                audience = Audience(surface.place, settings, surface.viewer)
                card = await self.artists[type(match)](match, audience)
            await surface.show(card, len(match.turns))
            return True

    async def show_channel(self, game_id: int, *, afresh: bool) -> None:
        """Shows a game that was just played: in place, or posted afresh below the chat."""
        session = self._open_games.session(game_id)
        assert session.board is not None
        session.board.afresh |= afresh
        session.board.watched = True
        try:
            await self.show(game_id, session.board)
        except (StorageError, *FAULTS) as error:
            if is_refusal(error):
                raise
            # The move counted and the sweep will draw it, so no player should try again.
            log.warning("The board of game %d is late: %s", game_id, describe(error))

    async def catch_up(self, game_id: int) -> None:
        """Makes the clock's moves, and draws what a failure left undrawn."""
        session = self._open_games.session(game_id)
        await self._open_games.play(game_id)
        assert session.board is not None
        if not session.drawing[NOBODY].locked() and not await self.show(game_id, session.board):
            await session.board.save()  # It was the record of the board that was behind.
