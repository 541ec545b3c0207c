"""Where something is said, and what the bot can do there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.games.settings import Settings
from misfortune.moves import NOBODY
from misfortune.vocab.language import Language
from misfortune_bot.chat.cards import Part

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
# These commands work where the bot is absent. Discord offers all of `/misfortune` or none of it,
# so each also has a name of its own, for those who have added the app to their account.
ANYWHERE = {
    "misfortune play": "hangman",
    "misfortune spin": "spin",
    "misfortune daily": "daily",
    "misfortune define": "define",
    "misfortune forget": "forget",
}


class Absent(app_commands.CheckFailure):
    """What was asked for needs the bot to be there."""


@dataclass(frozen=True)
class Place:
    """Where the bot is absent both ids are 0, so that nothing is stored about such a place."""

    bot: commands.AutoShardedBot
    guild_id: int  # 0 in a DM, where records are kept as if all DMs were one server
    channel_id: int
    interaction: discord.Interaction | None = None  # knows more than the bot's cache does

    @classmethod
    def of(cls, bot: commands.AutoShardedBot, interaction: discord.Interaction) -> Self:
        # An interaction names only the installs that offer its command, and a server can install
        # commands without their bot. So it cannot tell whether the bot is a member.
        guild_id = interaction.guild_id or 0
        here = cls(bot, guild_id, interaction.channel_id or 0, interaction)
        present = here.guild if guild_id else not interaction.context.private_channel
        # The server's own commands name what is lacking. All else plays on in a hidden channel.
        of_server = interaction.is_guild_integration() and not interaction.message
        hidden = present and guild_id and not of_server and not here.permissions.view_channel
        return here if present and not hidden else cls(bot, 0, 0, interaction)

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
    def can_post(self) -> bool:
        """Says whether the bot is here. If not, it can only answer interactions."""
        return bool(self.channel_id)

    @property
    def reads_chat(self) -> bool:
        allowed = self.bot.intents.message_content or not self.guild_id  # DMs need no intent
        return allowed and self.can_post

    @property
    def hides_answers(self) -> bool:
        """Says whether Discord shows every answer to the asker alone, as a server may choose."""
        asked = self.interaction
        if self.can_post or not asked or not asked.guild_id or asked.is_guild_integration():
            return False
        return not asked.permissions.use_external_apps

    @property
    def permissions(self) -> discord.Permissions:
        """What the bot may do here. Where that is not known, it tries."""
        if self.interaction and (self.interaction.is_guild_integration() or not self.can_post):
            return self.interaction.app_permissions
        guild, channel = self.guild, self._known_channel
        return channel.permissions_for(guild.me) if guild and channel else PERMISSIONS

    def missing(self, *extra: str) -> list[str]:
        """Returns what the bot lacks of the permissions to post here, and of any extra ones."""
        held, sending = self.permissions, "send_messages" + "_in_threads" * bool(self.parent_id)
        posting = ("view_channel", sending) if self.can_post else ()
        return [flag for flag in (*posting, *extra) if not getattr(held, flag)]

    def require(self, *extra: str) -> None:
        if missing := self.missing(*extra):
            raise commands.BotMissingPermissions(missing)

    def require_bot(self) -> None:
        if not self.can_post:
            raise Absent

    def command(self, words: str) -> str:
        """Returns a command as it can be given here, such as `!misfortune 5`."""
        if self.reads_chat:
            return f"{self.bot.command_prefix}{words}"
        words = re.sub(r"^misfortune \d.*", "misfortune play", words)
        if self.can_post or (self.interaction and self.interaction.is_guild_integration()):
            return f"/{words}"
        return f"/{ANYWHERE.get(words, words)}"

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
    next_games: Sequence[Part] = ()  # the buttons that come first on every ending

    def heading(self, emoji: str, text: str) -> str:
        return f"**{text}**" if self.settings.plain else f"**{emoji} {text}**"
