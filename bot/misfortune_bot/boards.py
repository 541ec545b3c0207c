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

from misfortune.match import Match
from misfortune_bot.delivery import persist
from misfortune_bot.sessions import Session, Sessions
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
            await self._update(session, revive=True)

    async def catch_up(self, game_id: int) -> None:
        """Makes the clock's moves, and draws what a failure left undrawn."""
        session = self._sessions.session(game_id)
        match = await self._sessions.get(game_id)
        if session.drawing.locked():
            return
        async with session.drawing:
            assert session.board is not None
            # The board may have been posted and its id never saved: only a post finds it again.
            session.repost |= session.board.drawn < len(match.turns)
            await self._sessions.play(game_id, None, None)
            if not await self._update(session, revive=False):
                await self._games.save_board(game_id, session.board)

    async def _update(self, session: Session, *, revive: bool) -> bool:
        match = await self._sessions.get(session.id)
        assert session.board is not None
        message_id, turns = session.board.message_id, len(match.turns)
        if session.board.drawn >= turns:
            return False
        repost, session.repost = session.repost, False
        channel = self._client.get_partial_messageable(match.channel_id)
        card = (await self._draw(match)).stamped(turns + 1)
        refusal = None
        try:
            if message_id and not repost:
                deleted = not await _edit(channel, card, message_id)
                repost = deleted and revive
            if repost or not message_id:
                message_id = await _post(channel, card, match.id, message_id)
        except (discord.Forbidden, discord.NotFound) as error:
            refusal = error  # counts as drawn: Discord bans bots that keep asking
        except BaseException:
            session.repost |= repost
            raise
        session.board = Posted(message_id, turns)
        await self._games.save_board(match.id, session.board)
        if refusal:
            raise refusal
        return True


async def _post(
    channel: discord.PartialMessageable, card: Card, game_id: int, old_id: int | None
) -> int:
    # The nonce names the board to replace, so that a second try, even by the next process,
    # gets the first try's message back. That one may show less, which its stamp gives away.
    nonce = f"b{old_id or game_id}"
    message = await persist(lambda: channel.send(view=card, files=card.files(), nonce=nonce))
    if not card.is_shown_by(message):
        await _edit(channel, card, message.id)
    if old_id is not None:
        with suppress(discord.NotFound):
            await persist(channel.get_partial_message(old_id).delete)
    return message.id


async def _edit(channel: discord.PartialMessageable, card: Card, message_id: int) -> bool:
    """False if someone has deleted the board."""
    message = channel.get_partial_message(message_id)
    try:
        await persist(lambda: message.edit(view=card, attachments=card.files()))
    except discord.NotFound:
        return False
    return True
