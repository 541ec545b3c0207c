"""Keeps one true board on show for each game.

At most one send is in flight for a game, and it shows every move made before it set out, so
under a rate limit boards merge and never queue. The database records how much the board shows;
if a send or the process fails, `catch_up` finds the difference and draws it.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord
from discord.http import MultipartParameters, handle_message_parameters

from misfortune.games.match import Match
from misfortune_bot.delivery import FAULTS, describe, is_refusal, persist
from misfortune_bot.sessions import Session, Sessions
from misfortune_bot.storage.database import StorageError
from misfortune_bot.storage.games import Games, Posted
from misfortune_bot.views.cards import Card

log = logging.getLogger(__name__)


class Boards:
    def __init__(
        self,
        client: discord.Client,
        sessions: Sessions,
        games: Games,
        draw: Callable[[Match[Any]], Awaitable[Card]],
    ) -> None:
        self._client = client
        self._sessions = sessions
        self._games = games
        self._draw = draw

    async def show(self, game_id: int, *, repost: bool) -> None:
        """Brings the board up to date: in place, or posted afresh below the chat."""
        session = self._sessions.session(game_id)
        session.repost |= repost
        async with session.drawing:
            try:
                await self._update(session, revive=True)
            except (StorageError, *FAULTS) as error:
                if is_refusal(error):
                    raise
                # The move counted and the sweep will draw it, so no player should try again.
                log.warning("The board of game %d is late: %s", game_id, describe(error))

    async def catch_up(self, game_id: int) -> None:
        """Makes the clock's moves, and draws what a failure left undrawn."""
        session = self._sessions.session(game_id)
        await self._sessions.play(game_id, None, None)
        if session.drawing.locked():
            return
        async with session.drawing:
            if not await self._update(session, revive=False):
                assert session.board is not None
                await self._games.save_board(game_id, session.board)

    async def _update(self, session: Session, *, revive: bool) -> bool:
        match = await self._sessions.get(session.id)
        assert session.board is not None
        message_id, turns = session.board.message_id, len(match.turns)
        repost, session.repost = session.repost, False
        if session.board.drawn >= turns:
            return False
        refusal = None
        try:
            card = (await self._draw(match)).stamped(turns + 1)
            posting = Posting(self._client, match.channel_id, card)
            if message_id and not repost:
                deleted = not await posting.edit(message_id)
                repost = deleted and revive
            if repost or not message_id:
                message_id = await posting.replace(message_id, match.id)
        except BaseException as error:
            if not is_refusal(error):
                session.repost |= repost
                raise
            refusal = error  # counts as drawn: Discord bans bots that keep asking
        session.board = Posted(message_id, turns)
        await self._games.save_board(match.id, session.board)
        if refusal:
            raise refusal
        return True


class Posting:
    """One card's way into a channel.

    It calls discord.py's HTTP layer, since the usual methods would turn each answer back into
    some forty components that nobody reads.
    """

    def __init__(self, client: discord.Client, channel_id: int, card: Card) -> None:
        self._http, self._mentions = client.http, client.allowed_mentions
        self._channel_id = channel_id
        self._card = card

    async def replace(self, old_id: int | None, game_id: int) -> int:
        """Posts the card, deletes the old board, and returns the id of the new one."""
        # The nonce names the board to replace, so that a second try, even by the next process,
        # gets the first try's message back. That one may show less, which its stamp gives away.
        nonce = f"b{old_id or game_id}"
        message = await persist(
            lambda: self._http.send_message(self._channel_id, params=self._parameters(nonce))
        )
        new_id = int(message["id"])
        if not self._card.is_shown_by(message) and not await self.edit(new_id):
            new_id = await self.replace(new_id, game_id)
        if old_id is not None:
            with suppress(discord.NotFound):
                await persist(lambda: self._http.delete_message(self._channel_id, old_id))
        return new_id

    async def edit(self, message_id: int) -> bool:
        """False if someone has deleted the message."""
        edit = self._http.edit_message
        try:
            await persist(lambda: edit(self._channel_id, message_id, params=self._parameters()))
        except discord.NotFound:
            return False
        return True

    def _parameters(self, nonce: str | None = None) -> MultipartParameters:
        return handle_message_parameters(
            view=self._card,
            attachments=self._card.files(),
            nonce=nonce,
            allowed_mentions=self._mentions,
        )
