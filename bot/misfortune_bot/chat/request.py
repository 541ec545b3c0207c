"""A message, a slash command or a press, behind one way to answer it."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from typing import Any, TypeVar, cast

import discord
from discord.ext import commands

from misfortune.vocab.language import ENGLISH, PLAYABLE, Language
from misfortune_bot.chat.cards import Card, Form
from misfortune_bot.chat.delivery import FAULTS, describe, retry, with_timeout
from misfortune_bot.chat.place import Place
from misfortune_bot.locales import Refusal, _

SLOW_SECONDS = 0.5

log = logging.getLogger(__name__)
T = TypeVar("T")
Source = commands.Context[Any] | discord.Message | discord.Interaction


def of_locale(locale: discord.Locale) -> Language | None:
    """Returns our language for one of Discord's, such as `pt-BR`, if we have it."""
    return PLAYABLE.get(locale.value.partition("-")[0])


class Ack(Enum):
    """How an interaction is acknowledged, which Discord wants within three seconds."""

    PUBLIC = auto()  # "thinking", then the reply for all to see
    PRIVATE = auto()  # the same, for the asker alone; withdrawn if there is no reply
    SILENT = auto()  # a press shows nothing; any reply is for the asker alone
    REDRAW = auto()  # the same, for a press whose answer takes its message's place
    NEW_GAME = auto()  # PRIVATE, but PUBLIC where the bot is absent and the reply is the board


class Request:
    language: Language = ENGLISH  # of its place, for new games and for what everyone reads

    def __init__(self, bot: commands.AutoShardedBot, source: Source, ack: Ack) -> None:
        if isinstance(source, commands.Context):
            source = source.interaction or source.message
        if isinstance(source, discord.Interaction):
            self.interaction: discord.Interaction | None = source
            self.user, self.message = source.user, source.message
            self.place = Place.of(bot, source)
        else:
            self.interaction, self.user, self.message = None, source.author, source
            self.place = Place(bot, source.guild.id if source.guild else 0, source.channel.id)
        self.id = source.id
        if ack is Ack.NEW_GAME:
            ack = Ack.PRIVATE if self.place.can_post else Ack.PUBLIC
        self._ack = ack
        self._replies = count()
        self.answered = False  # an interaction, with a message of its own
        self._thinking = self.interaction is not None and ack in (Ack.PUBLIC, Ack.PRIVATE)
        # It is sent alongside the work, not before it, so that presses reach a game in order.
        self._acking = None
        if self.interaction:
            self._acking = asyncio.create_task(self._acknowledge(self.interaction))

    @property
    def own_language(self) -> Language:
        """The asker's language if Discord says which it is and we have it, or else the place's."""
        own = of_locale(self.interaction.locale) if self.interaction else None
        return own or self.language

    @property
    def reply_language(self) -> Language:
        """A reply is in the asker's language if only they will read it."""
        shared = self._ack is Ack.PUBLIC or (
            self._ack is Ack.REDRAW and not self.on_private_message
        )
        return self.language if shared else self.own_language

    @property
    def pressed(self) -> bool:
        """Says whether it came from a button, menu or form on `message`."""
        return self.interaction is not None and self.message is not None

    @property
    def on_private_message(self) -> bool:
        return self.message is not None and self.message.flags.ephemeral

    @property
    def can_redraw(self) -> bool:
        """Says whether `update` reaches the message that was pressed."""
        return self.pressed and self._ack in (Ack.SILENT, Ack.REDRAW)

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return list(self._data.get("values", ()))

    @property
    def fields(self) -> dict[str, str]:
        """What was entered in a form, by each field's name."""
        fields = (label["component"] for label in self._data.get("components", ()))
        return {field["custom_id"]: field.get("value") or "" for field in fields}

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {}) if self.interaction else {}

    @property
    def permissions(self) -> discord.Permissions:
        """What the asker may do in this channel."""
        if self.interaction:
            return self.interaction.permissions
        assert self.message is not None
        return self.message.channel.permissions_for(cast(discord.Member, self.user))

    def require_manager(self) -> None:
        """Guards a press, which discord.py's checks on a command do not reach."""
        if not self.permissions.manage_guild:
            raise commands.MissingPermissions(["manage_guild"])

    async def reply(self, card: Card) -> None:
        if self.interaction is None:
            await self._reply_in_channel(card)
        else:
            await self._answer(card, private=self._ack is not Ack.PUBLIC)

    async def reply_to_all(self, card: Card) -> None:
        """Answers an interaction in public, unless it was acknowledged in private."""
        await self._answer(card, private=False)

    async def share(self, card: Card, nonce: str) -> None:
        """Shows everyone here a card that is of no use to the asker alone."""
        if self.place.can_post:
            await retry(lambda: self.place.channel.send(view=card, nonce=nonce))
        elif self.place.hides_answers:
            raise Refusal(_("In this server only you can see my replies. Copy the line instead."))
        else:
            await self.reply_to_all(card)

    async def _answer(self, card: Card, *, private: bool) -> None:
        assert self.interaction is not None
        if self._thinking:
            await self.update(card)
        else:
            self.answered = True
            await self._acknowledged()
            send = self.interaction.followup.send
            await with_timeout(lambda: send(view=card, files=card.files(), ephemeral=private))

    async def _reply_in_channel(self, card: Card) -> None:
        options: dict[str, Any] = {"view": card, "nonce": f"r{next(self._replies)}-{self.id}"}
        if self.message and self.place.permissions.read_message_history:
            options["reference"] = self.message.to_reference(fail_if_not_exists=False)
        await retry(lambda: self.place.channel.send(files=card.files(), **options))

    async def update(self, card: Card) -> None:
        """Fills in the "thinking" message or, if there is none, redraws the one pressed."""
        assert self.interaction is not None
        edit = self.interaction.edit_original_response
        await self._acknowledged()
        await retry(lambda: edit(view=card, attachments=card.files()))
        self.answered, self._thinking = self.answered or self._thinking, False

    async def ask(self, form: Form) -> None:
        """Opens a form. It takes the acknowledgement's place, so await nothing before it."""
        assert self.interaction is not None and self._acking is not None
        self._acking.cancel()
        self._acking, self._thinking = None, False
        await self.interaction.response.send_modal(form)

    async def slowly(self, work: Awaitable[T]) -> T:
        """Awaits the work, and shows that the bot is busy if it takes a while."""
        task = asyncio.ensure_future(work)
        by_typing = self.place.can_post and not self._thinking
        while by_typing and not (await asyncio.wait([task], timeout=SLOW_SECONDS))[0]:
            with suppress(*FAULTS):
                await self.place.channel.typing()
            await asyncio.wait([task], timeout=8)  # it shows for ten seconds
        return await task

    async def finish(self) -> None:
        await self._acknowledged()
        if self.interaction and self._thinking:
            with suppress(*FAULTS):
                await self.interaction.delete_original_response()

    async def _acknowledged(self) -> None:
        if self._acking:
            await self._acking

    async def _acknowledge(self, interaction: discord.Interaction) -> None:
        private = self._ack is Ack.PRIVATE
        try:
            await retry(
                lambda: interaction.response.defer(thinking=self._thinking, ephemeral=private)
            )
        except FAULTS as error:
            log.warning("Could not acknowledge interaction %d: %s", self.id, describe(error))
