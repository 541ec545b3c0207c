"""What a board is shown on: a channel, or the answer to an interaction."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from misfortune.moves import NOBODY
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import is_refusal, retry
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.request import Request


class Surface(ABC):
    place: Place
    viewer: int = NOBODY  # the one player who sees it, unless the whole channel does
    drawn: int = -1  # how many of the game's turns it shows

    @property
    def locale(self) -> str:
        return self.place.locale

    @abstractmethod
    async def show(self, card: Card, turns: int) -> None:
        """Puts up a board that shows that many turns."""


class AnswerSurface(Surface):
    """A player's own board, which answers their press or slash command."""

    def __init__(self, request: Request) -> None:
        self.place, self.viewer, self._request = request.place, request.user.id, request

    @property
    def locale(self) -> str:
        return self._request.locale

    async def show(self, card: Card, turns: int) -> None:
        await self._request.update(card)


class ChannelSurface(Surface):
    """A game's one message in its channel."""

    def __init__(
        self,
        place: Place,
        game_id: int,
        message_id: int | None,
        drawn: int,
        save: Callable[[int | None, int], Awaitable[None]],
    ) -> None:
        self.place, self.drawn = place, drawn
        self.afresh = False  # whether the next board goes below the chat, or is edited in place
        self.watched = False  # whether a player waits for it; if not, a deleted board stays gone
        self._game_id, self._message_id, self._save = game_id, message_id, save

    async def show(self, card: Card, turns: int) -> None:
        afresh, watched, self.afresh, self.watched = self.afresh, self.watched, False, False
        card, old_id = card.stamped(turns + 1), self._message_id
        try:
            if afresh or not old_id or (not await self._edit(old_id, card) and watched):
                self._message_id = await self._replace(old_id, card)
        except BaseException as error:
            if is_refusal(error):  # That counts as drawn: Discord bans bots that keep asking.
                self.drawn = turns
                await self.save()
            else:
                self.afresh |= afresh
            raise
        self.drawn = turns
        await self.save()

    async def save(self) -> None:
        await self._save(self._message_id, self.drawn)

    async def _replace(self, old_id: int | None, card: Card) -> int:
        """Posts the card, deletes the old board, and returns the id of the new one."""
        # The nonce names the board to replace, so that a second try, even by the next process,
        # gets the first try's message back. That one may show less, which its stamp gives away.
        channel, nonce = self.place.channel, f"b{old_id or self._game_id}"
        message = await retry(lambda: channel.send(view=card, files=card.files(), nonce=nonce))
        new_id = message.id
        if not card.has_stamp_of(message) and not await self._edit(new_id, card):
            new_id = await self._replace(new_id, card)
        if old_id is not None:
            with suppress(discord.NotFound):
                await retry(channel.get_partial_message(old_id).delete)
        return new_id

    async def _edit(self, message_id: int, card: Card) -> bool:
        """Returns False if someone has deleted the message."""
        message = self.place.channel.get_partial_message(message_id)
        try:
            await retry(lambda: message.edit(view=card, attachments=card.files()))
        except discord.NotFound:
            return False
        return True
