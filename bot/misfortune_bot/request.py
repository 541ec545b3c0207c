"""A message, a slash command or a press, behind one way to answer it."""

import asyncio
import logging
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from typing import Any, TypeVar, cast

import discord

from misfortune.errors import MisfortuneError
from misfortune.games.match import NO_GUILD
from misfortune.prose import listed
from misfortune_bot.delivery import FAULTS, describe, persist
from misfortune_bot.views.cards import Card, Form

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
SLOW_SECONDS = 0.5

log = logging.getLogger(__name__)
T = TypeVar("T")


class MissingPermissions(MisfortuneError):
    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(
            f"I am missing {listed(names)} in that channel. A server admin can allow it."
        )


class Ack(Enum):
    """How an interaction is acknowledged, which Discord wants within three seconds."""

    PUBLIC = auto()  # "thinking", then the reply for all to see
    PRIVATE = auto()  # the same, for the asker alone; withdrawn if there is no reply
    SILENT = auto()  # a press shows nothing; any reply is for the asker alone
    FORM = auto()  # the handler opens a form at once


class Request:
    def __init__(self, source: discord.Message | discord.Interaction, ack: Ack) -> None:
        self.id = source.id
        self.guild = source.guild
        self.channel = cast("discord.abc.MessageableChannel", source.channel)
        self.interaction = source if isinstance(source, discord.Interaction) else None
        if isinstance(source, discord.Interaction):
            self.user, self.message = source.user, source.message
            self.guild_id = source.guild_id or NO_GUILD
        else:
            self.user, self.message = source.author, source
            self.guild_id = source.guild.id if source.guild else NO_GUILD
        self._ack = ack
        self._replies = count()
        self._thinking = self.interaction is not None and ack in (Ack.PUBLIC, Ack.PRIVATE)
        # Sent alongside the work, not before it, so that presses reach a game in order.
        self._acked = self.interaction and asyncio.create_task(self._acknowledge(self.interaction))

    @property
    def pressed(self) -> bool:
        """Whether it came from a button, menu or form on `message`."""
        return self.interaction is not None and self.message is not None

    @property
    def on_private_message(self) -> bool:
        return self.message is not None and self.message.flags.ephemeral

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return list(self._data.get("values", ()))

    @property
    def fields(self) -> dict[str, Any]:
        """What was entered in a form, by each field's id."""
        fields = (label["component"] for label in self._data.get("components", ()))
        return {field["custom_id"]: field.get("value", field.get("values")) for field in fields}

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {}) if self.interaction else {}

    @property
    def permissions(self) -> discord.Permissions:
        """The asker's, in this channel."""
        if self.interaction:
            return self.interaction.permissions
        return self.channel.permissions_for(cast(discord.Member, self.user))

    def require_server(self) -> None:
        if self.guild_id == NO_GUILD:
            raise MisfortuneError("That only works in a server.")

    def require_manager(self) -> None:
        self.require_server()
        if not self.permissions.manage_guild:
            raise MisfortuneError("That is for members with the Manage Server permission.")

    def require(self, *extra: str) -> None:
        """Refuses, naming them, unless the bot may post here and has any extra permissions."""
        if missing := list(self.missing(*extra)):
            raise MissingPermissions(missing)

    def missing(self, *extra: str) -> Iterator[str]:
        held = self._bot_permissions
        thread = isinstance(self.channel, discord.Thread)
        for flag in (
            "view_channel",
            "send_messages_in_threads" if thread else "send_messages",
            *extra,
        ):
            if not getattr(held, flag):
                yield flag.replace("_", " ").title().replace(" In ", " in ")

    @property
    def _bot_permissions(self) -> discord.Permissions:
        if self.guild is None:
            return PERMISSIONS
        if self.interaction:
            return self.interaction.app_permissions
        return self.channel.permissions_for(self.guild.me)

    async def reply(self, card: Card) -> discord.Message:
        if self.interaction is None:
            return await self._reply_in_channel(card)
        if self._thinking:
            message = await self.update(card)
            self._thinking = False
            return message
        await self._acknowledged()
        return await self.interaction.followup.send(
            view=card, files=card.files(), ephemeral=self._ack is not Ack.PUBLIC, wait=True
        )

    async def _reply_in_channel(self, card: Card) -> discord.Message:
        options: dict[str, Any] = {"view": card, "nonce": f"r{next(self._replies)}-{self.id}"}
        if self.message and self._bot_permissions.read_message_history:
            options["reference"] = self.message.to_reference(fail_if_not_exists=False)
        return await persist(lambda: self.channel.send(files=card.files(), **options))

    async def update(self, card: Card) -> discord.Message:
        """Redraws the message that was pressed."""
        assert self.interaction is not None
        edit = self.interaction.edit_original_response
        await self._acknowledged()
        return await persist(lambda: edit(view=card, attachments=card.files()))

    async def ask(self, form: Form) -> None:
        assert self.interaction is not None
        await self.interaction.response.send_modal(form)

    async def slowly(self, work: Awaitable[T]) -> T:
        """Awaits the work, and shows that the bot is busy if it takes a while."""
        task = asyncio.ensure_future(work)
        while not self._thinking and not (await asyncio.wait([task], timeout=SLOW_SECONDS))[0]:
            with suppress(*FAULTS):
                await self.channel.typing()
            await asyncio.wait([task], timeout=8)  # it shows for ten seconds
        return await task

    async def finish(self) -> None:
        await self._acknowledged()
        if self.interaction and self._thinking:
            with suppress(*FAULTS):
                await self.interaction.delete_original_response()

    async def _acknowledged(self) -> None:
        if self._acked:
            await self._acked

    async def _acknowledge(self, interaction: discord.Interaction) -> None:
        if self._ack is Ack.FORM:
            return
        private = self._ack is Ack.PRIVATE
        try:
            await persist(
                lambda: interaction.response.defer(thinking=self._thinking, ephemeral=private)
            )
        except FAULTS as error:
            log.warning("Could not acknowledge interaction %d: %s", self.id, describe(error))
