"""Where something is said, and what the bot can do there."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import discord
from discord.ext import commands

from misfortune.games.settings import Settings
from misfortune.moves import NOBODY
from misfortune.words.language import Language

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


@dataclass(frozen=True)
class Place:
    bot: commands.AutoShardedBot
    guild_id: int  # 0 in a DM, where records are kept as if all DMs were one server
    channel_id: int
    interaction: discord.Interaction | None = None  # knows more than the bot's cache does

    @property
    def guild(self) -> discord.Guild | None:
        return self.bot.get_guild(self.guild_id)

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.channel_id, guild_id=self.guild_id or None)

    @property
    def parent_id(self) -> int | None:
        """The channel that this is a thread in, if it is one."""
        channel = self._known_channel
        return channel.parent_id if isinstance(channel, discord.Thread) else None

    @property
    def is_private_thread(self) -> bool:
        channel = self._known_channel
        return isinstance(channel, discord.Thread) and channel.is_private()

    @property
    def keeps_score(self) -> bool:
        """Says whether players here are ranked against each other."""
        return bool(self.guild_id)

    @property
    def reads_chat(self) -> bool:
        return self.bot.intents.message_content or not self.guild_id  # DMs need no intent

    @property
    def permissions(self) -> discord.Permissions:
        """What the bot may do here. Where that is not known, it tries."""
        if self.guild_id and self.interaction:
            return self.interaction.app_permissions
        guild, channel = self.guild, self._known_channel
        return channel.permissions_for(guild.me) if guild and channel else PERMISSIONS

    def missing(self, *extra: str) -> list[str]:
        """Returns what the bot lacks of the permissions to post here, and of any extra ones."""
        held, sending = self.permissions, "send_messages" + "_in_threads" * bool(self.parent_id)
        return [flag for flag in ("view_channel", sending, *extra) if not getattr(held, flag)]

    def require(self, *extra: str) -> None:
        if missing := self.missing(*extra):
            raise commands.BotMissingPermissions(missing)

    def command(self, words: str) -> str:
        """Returns a command as it can be given here, such as `!misfortune 5`."""
        if self.reads_chat:
            return f"{self.bot.command_prefix}{words}"
        return "/" + re.sub(r"^misfortune \d.*", "misfortune play", words)

    @property
    def _known_channel(self) -> "discord.interactions.InteractionChannel | None":
        if self.interaction:
            return self.interaction.channel
        guild = self.guild
        return guild.get_channel_or_thread(self.channel_id) if guild else None


class Audience(NamedTuple):
    """Whom a board is drawn for."""

    place: Place
    settings: Settings
    language: Language  # of the place
    name: Callable[[int], str]  # of a player, ready to put on a card
    viewer: int = NOBODY  # the one player who sees it, unless the whole channel does

    def heading(self, emoji: str, text: str) -> str:
        return f"**{text}**" if self.settings.plain else f"**{emoji} {text}**"
