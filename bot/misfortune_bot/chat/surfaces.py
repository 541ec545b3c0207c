"""What a board is shown on: a channel, or the answer to an interaction."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

import discord

from misfortune.games.match import Match
from misfortune.moves import NOBODY
from misfortune.vocab.language import Language
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import Pacer, is_refusal, retry
from misfortune_bot.chat.place import Place


@dataclass
class AnswerSurface:
    """An answer, which each press on it redraws: a player's own, or where the bot cannot post."""

    place: Place
    send: Callable[[Card], Awaitable[None]]
    language: Language
    viewer: int = NOBODY  # the one player who sees it, unless the whole channel does

    async def show(self, match: Match, card: Card) -> None:
        await self.send(card.stamped(len(match.turns) + 1))


class Need(IntEnum):
    """Where a channel's next board must be. An edit takes one call, and a new post takes two."""

    NONE = 0  # No one is waiting, so a board that was deleted stays gone.
    IN_PLACE = 1
    IN_VIEW = 2  # The chat has buried it, so it is posted again if there are calls to spare.
    NEW_POST = 3


class ChannelSurface:
    """A game's one message in its channel."""

    def __init__(
        self,
        place: Place,
        pacer: Pacer,
        message_id: int | None,
        drawn: int,
        save: Callable[[int | None, int], Awaitable[None]],
    ) -> None:
        self.place, self.message_id = place, message_id
        self.drawn = drawn  # how many of the game's turns it shows
        self._pacer, self._save, self._need = pacer, save, Need.NONE

    def ask(self, need: Need) -> None:
        """Boards merge, and the next one meets the greatest need."""
        self._need = max(self._need, need)

    async def is_due(self, match: Match) -> bool:
        """Says whether it needs a new board and, if so, waits until one can be sent."""
        if self.drawn >= len(match.turns):
            if self._need is not Need.NEW_POST:
                return False
            # Recorded as behind, the new post will be found again if the process is killed.
            await self._save(self.message_id, len(match.turns) - 1)
        await self._pacer.reserve(self.place.channel_id)
        return True

    async def show(self, match: Match, card: Card) -> None:
        need, self._need, turns = self._need, Need.NONE, len(match.turns)
        repost = self.drawn < match.repost_at
        afresh = (
            repost or need is Need.NEW_POST or (need is Need.IN_VIEW and not self._pacer.scarce)
        )
        card, old_id = card.stamped(turns + 1), self.message_id
        try:
            if afresh or not old_id or (not await self._edit(old_id, card) and need):
                self.message_id = await self._post(old_id or match.id, card, pinging=repost)
                if old_id:
                    with suppress(discord.NotFound):
                        await retry(self.place.channel.get_partial_message(old_id).delete)
        except BaseException as error:
            if is_refusal(error):  # That counts as drawn: Discord bans bots that keep asking.
                self.drawn = turns
                await self.save()
            else:
                self.message_id = old_id
                self.ask(Need.NEW_POST if afresh else need)
            raise
        self.drawn = turns
        await self.save()

    async def save(self) -> None:
        await self._save(self.message_id, self.drawn)

    async def _post(self, replacing: int, card: Card, *, pinging: bool = False) -> int:
        """Posts the card, and returns its id."""
        # The nonce names the board to replace, so that a second try, even by the next process,
        # gets the first try's message back. That one may show less, which its stamp gives away.
        pings = discord.AllowedMentions(users=[*map(discord.Object, card.pings if pinging else ())])
        message = await retry(
            lambda: self.place.channel.send(
                view=card, files=card.files(), nonce=f"b{replacing}", allowed_mentions=pings
            )
        )
        stamp = getattr(message.components[0], "id", None)
        if stamp == card.children[0].id or await self._edit(message.id, card):
            return message.id
        return await self._post(message.id, card)

    async def _edit(self, message_id: int, card: Card) -> bool:
        """Returns False if someone has deleted the message."""
        message = self.place.channel.get_partial_message(message_id)
        try:
            await retry(lambda: message.edit(view=card, attachments=card.files()))
        except discord.NotFound:
            return False
        return True
