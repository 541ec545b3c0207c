"""The bot: it takes each event from Discord once, and hands it to the cog that wants it."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from misfortune_bot.caches import Recent
from misfortune_bot.cogs.advice import Advice
from misfortune_bot.cogs.bestword import BestWord
from misfortune_bot.cogs.daily import Daily
from misfortune_bot.cogs.duel import Duelling
from misfortune_bot.cogs.feature import Context, Feature, Handler, answering
from misfortune_bot.cogs.guessing import Guessing
from misfortune_bot.cogs.helping import Helping
from misfortune_bot.cogs.hunt import Hunting
from misfortune_bot.cogs.lists import Listing
from misfortune_bot.cogs.records import Recording
from misfortune_bot.cogs.reverse import Reversing
from misfortune_bot.cogs.settings import Configuring
from misfortune_bot.cogs.starting import Starting
from misfortune_bot.cogs.upkeep import Upkeep
from misfortune_bot.config import Config
from misfortune_bot.request import Ack
from misfortune_bot.services import Services
from misfortune_bot.syncing import sync_commands
from misfortune_bot.typed import as_command

FEATURES: list[type[Feature]] = [
    Guessing,
    Advice,
    Reversing,
    BestWord,
    Helping,
    Daily,
    Duelling,
    Hunting,
    Recording,
    Configuring,
    Listing,
    Upkeep,
]
REMEMBERED_EVENTS = 20_000

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        return self.client.is_new(interaction.id)


class Bot(commands.AutoShardedBot):
    def __init__(self, config: Config, *, reads_chat: bool = True) -> None:
        shards: dict[str, Any] = {}
        if config.shards:
            shards = {"shard_ids": list(config.shards.ids), "shard_count": config.shards.count}
        super().__init__(
            config.prefix,
            intents=discord.Intents(guilds=True, messages=True, message_content=reads_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            max_messages=None,
            tree_cls=Tree,
            **shards,
        )
        self.services = Services(self, config)
        self._presses: dict[str, tuple[Handler, Ack]] = {}
        self._seen: Recent[int, bool] = Recent(REMEMBERED_EVENTS)
        self._ignore_bots_and_edits()

    def _ignore_bots_and_edits(self) -> None:
        """Discord sends each board back to us, and parsing it costs more than the guess did."""
        parsers = self._connection.parsers
        parse = parsers["MESSAGE_CREATE"]
        parsers["MESSAGE_CREATE"] = lambda data: None if data["author"].get("bot") else parse(data)
        parsers["MESSAGE_UPDATE"] = parsers["MESSAGE_DELETE"] = lambda data: None

    async def setup_hook(self) -> None:
        await self.services.open()
        await self.add_features()
        if 0 in self.services.shards.ids:  # one process speaks for all
            await sync_commands(self.tree, self.services.database)

    async def add_features(self) -> None:
        """Adds every command. `doctor` calls it too, so it must not need the database."""
        starting = Starting(self, self.services)
        for feature in (starting, *(kind(self, self.services) for kind in FEATURES)):
            for command in feature.subcommands():
                starting.misfortune.add_command(command)
            self._presses |= feature.presses()
            await self.add_cog(feature)

    async def on_ready(self) -> None:
        log.info("Ready in %d servers as %s", len(self.guilds), self.user)

    def is_new(self, event_id: int) -> bool:
        """Discord may deliver an event twice. Across a restart, the database catches it."""
        return not self._seen.get(event_id) and self._seen.put(event_id, True)

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        """Sorts messages at once. A task to do it would let a press overtake a typed letter."""
        if event != "message":
            super().dispatch(event, *arguments, **options)
            return
        message: discord.Message = arguments[0]
        if not message.is_system() and self.is_new(message.id):
            assert self.user is not None
            prefix = self.services.config.prefix
            message.content = as_command(message.content, self.user.id, prefix, self.all_commands)
            super().dispatch("prefixed" if message.content.startswith(prefix) else "chat", message)

    async def on_prefixed(self, message: discord.Message) -> None:
        await self.invoke(await self.get_context(message))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        name, *arguments = data.get("custom_id", "").split(":")
        if name in self._presses and self.is_new(interaction.id):
            handler, ack = self._presses[name]
            async with answering(self.services, interaction, ack) as request:
                await handler(request, *arguments)

    async def on_command_error(self, ctx: Context, error: commands.CommandError, /) -> None:
        """A command that ran has reported its own failure. This is for one that did not parse."""
        if not isinstance(error, commands.CommandNotFound):  # that is some other bot's
            async with answering(self.services, ctx, Ack.PRIVATE):
                raise error

    async def close(self) -> None:
        await super().close()
        await self.services.close()
