"""Keeps one true board on show for each game and viewer.

At most one send is in flight for each, and it shows every move made before it set out, so under a
rate limit boards merge and never queue. The database records how much a channel's board shows. If
a send or the process fails, `catch_up` finds the difference and draws it.
"""

import logging
from collections.abc import Callable
from typing import Any, ClassVar, Protocol

import discord
from cachetools import LRUCache

from misfortune.games.match import Match
from misfortune.moves import NOBODY
from misfortune_bot.chat.cards import Card, Part
from misfortune_bot.chat.delivery import AUTOMOD, FAULTS, describe, is_refusal
from misfortune_bot.chat.names import Names
from misfortune_bot.chat.place import Audience, Place
from misfortune_bot.chat.surfaces import AnswerSurface, ChannelSurface, Need
from misfortune_bot.locales import catalogue, speaking
from misfortune_bot.sessions.open_games import OpenGames
from misfortune_bot.storage.database import StorageError
from misfortune_bot.storage.settings import Languages, ServerSettings

IN_VIEW = 2  # lines of chat that a phone can show under a board's foot
LINE = 35  # characters
WATCHED_CHANNELS = 20_000

log = logging.getLogger(__name__)


class Presenter(Protocol):
    """Shows one kind of game. `GameFeature` says what each part is for."""

    stop_question: ClassVar[tuple[str, str] | None]

    async def draw(self, match: Any, audience: Audience) -> Card: ...

    def reply(self, match: Any, event_id: int, text: str, overheard: bool, /) -> str: ...


class Boards:
    def __init__(
        self, open_games: OpenGames, settings: ServerSettings, languages: Languages, names: Names
    ) -> None:
        self._open_games = open_games
        self._settings = settings
        self._languages = languages
        self._names = names
        # Each channel's last few lines, as the ids of their messages.
        self._latest: LRUCache[int, list[int]] = LRUCache(WATCHED_CHANNELS)
        # `app` collects these from the features.
        self.presenters: dict[type[Match], Presenter] = {}
        self.next_games: list[Callable[[Match], list[Part]]] = []

    def notice(self, message: discord.Message) -> None:
        """Follows the chat in a channel that has a game, to know when it buries the board."""
        if message.channel.id in self._open_games.channels:
            tall = message.components or message.attachments or message.embeds or message.stickers
            height = 1 + message.content.count("\n") + len(message.content) // LINE
            self.bury(message.channel.id, message.id, IN_VIEW + 1 if tall else height)

    def bury(self, channel_id: int, message_id: int, height: int = IN_VIEW + 1) -> None:
        """Notes a message of that many lines. Unless it is said, it fills the screen."""
        if channel_id in self._open_games.channels:
            latest = [*self._latest.get(channel_id, ()), *[message_id] * height]
            self._latest[channel_id] = latest[-IN_VIEW - 1 :]

    async def audience(self, place: Place, viewer: int = NOBODY) -> Audience:
        settings = await self._settings.get(place.guild_id)
        language = self._languages.of(place.guild_id, place.channel_id)
        return Audience(place, settings, language, self._names.here(place), viewer)

    async def show(self, game_id: int, surface: AnswerSurface | ChannelSurface) -> bool:
        """Brings a surface up to date. Returns False if it already was."""
        answer, place = surface if isinstance(surface, AnswerSurface) else None, surface.place
        viewer = answer.viewer if answer else NOBODY
        async with self._open_games.session(game_id).drawing[viewer]:
            match = await self._open_games.get(game_id)
            if isinstance(surface, ChannelSurface) and not await surface.is_due(match):
                return False
            match = await self._open_games.get(game_id)  # It may have moved on meanwhile.
            # A shared game's players bring their names with their moves, until it is over.
            if match.over or not match.shared:
                await self._names.look_up(place, match.players)
            audience = await self.audience(place, viewer)
            language = answer.language if answer else audience.language
            if not place.can_post:  # Such a place has no language of its own.
                audience = audience._replace(language=language)
            with speaking(catalogue(language)):
                offered = [each for offer in self.next_games if match.over for each in offer(match)]
                audience = audience._replace(next_games=offered)
                card = await self.presenters[type(match)].draw(match, audience)
            try:
                await surface.show(match, card)
            except discord.HTTPException as error:
                if error.code != AUTOMOD:
                    raise
                await surface.show(match, card.without_links())  # Links are what it most blocks.
            return True

    async def show_channel(self, game_id: int, need: Need) -> None:
        """Shows a game that was just played."""
        board = self._open_games.session(game_id).board
        assert board is not None
        latest = self._latest.get(board.place.channel_id)
        in_view = latest and board.message_id and min(latest) <= board.message_id
        board.ask(Need.IN_PLACE if need is Need.IN_VIEW and in_view else need)
        try:
            await self._show_board(game_id, board)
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
        if not (session.drawing[NOBODY].locked() or await self._show_board(game_id, session.board)):
            await session.board.save()  # It was the record of the board that was behind.

    async def _show_board(self, game_id: int, board: ChannelSurface) -> bool:
        try:
            return await self.show(game_id, board)
        except discord.HTTPException as error:
            if is_refusal(error) and board.message_id is None:
                await self._open_games.discard(game_id)  # No one has seen it, or ever could.
            raise
