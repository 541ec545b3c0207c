"""The bot: it takes each event from Discord once, and hands it to the cog that wants it."""

import logging
from functools import partial
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands

from misfortune_bot.chat.delivery import Pacer
from misfortune_bot.chat.place import ANYWHERE, Place
from misfortune_bot.chat.presses import Routes
from misfortune_bot.chat.request import Ack, Source
from misfortune_bot.chat.typed import as_command
from misfortune_bot.cogs.bestword.cog import BestWordCog
from misfortune_bot.cogs.daily.cog import DailyCog
from misfortune_bot.cogs.daily.recap import RecapCog
from misfortune_bot.cogs.duel.cog import DuelCog
from misfortune_bot.cogs.guessing.cog import GuessingCog
from misfortune_bot.cogs.hangman.advice import AdviceCog
from misfortune_bot.cogs.hangman.cog import HangmanCog
from misfortune_bot.cogs.help.cog import HelpCog
from misfortune_bot.cogs.hunt.cog import HuntCog
from misfortune_bot.cogs.lists.cog import ListsCog
from misfortune_bot.cogs.night.cog import NightCog
from misfortune_bot.cogs.records.cog import RecordsCog
from misfortune_bot.cogs.reverse.cog import ReverseCog
from misfortune_bot.cogs.settings.cog import SettingsCog
from misfortune_bot.cogs.spin.cog import SpinCog
from misfortune_bot.cogs.upkeep.cog import UpkeepCog
from misfortune_bot.config import Config
from misfortune_bot.failures import report
from misfortune_bot.feature import Feature, GameFeature, answer
from misfortune_bot.services import Services
from misfortune_bot.slash import Translator, offer_to_users, sync_commands

FEATURES: list[type[Feature]] = [
    GuessingCog,  # hears chat first, so that nothing can delay a guess and change their order
    SpinCog,
    AdviceCog,
    ReverseCog,
    BestWordCog,
    HelpCog,
    DailyCog,
    RecapCog,
    DuelCog,
    HuntCog,
    NightCog,
    RecordsCog,
    SettingsCog,
    ListsCog,
    UpkeepCog,
]
# These take presses where the bot is absent.
FEATURES_ANYWHERE = {HangmanCog, SpinCog, GuessingCog, AdviceCog, DailyCog, BestWordCog, HelpCog}
REMEMBERED_EVENTS = 20_000

log = logging.getLogger(__name__)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        if not self.client.is_new(interaction.id):
            return False
        # Every top-level command must work where the bot is absent, and so must a few others.
        name = interaction.command.qualified_name if interaction.command else ""
        if name.startswith("misfortune ") and name not in ANYWHERE:
            Place.of(self.client, interaction).require_bot()
        return True

    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is discord.InteractionType.application_command:
            await self.client.refuse(interaction, error)


class Bot(commands.AutoShardedBot):
    """Each event gets a task, and tasks start in order. Await nothing on the way to a game."""

    def __init__(self, config: Config, *, reads_chat: bool = True) -> None:
        shards: dict[str, Any] = {}
        if config.shards:
            shards = {"shard_ids": list(config.shards.ids), "shard_count": config.shards.count}
        pacer = Pacer(config.share_of_calls)
        super().__init__(
            config.prefix,
            intents=discord.Intents(guilds=True, messages=True, message_content=reads_chat),
            allowed_mentions=discord.AllowedMentions.none(),
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            max_messages=None,
            tree_cls=Tree,
            # Left unsaid, these would offer every command wherever the app can be installed.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            http_trace=pacer.trace,
            **shards,
        )
        self.services = Services(self, config, pacer)
        self._features: list[Feature] = []
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED_EVENTS)

    async def setup_hook(self) -> None:
        await self.services.open()
        assert self.application is not None
        await self.add_features(self.application)
        if 0 in self.services.shards.ids:  # One process speaks for all.
            await sync_commands(self.tree, self.services.database)

    async def add_features(self, application: discord.AppInfo) -> None:
        """Adds every command. `doctor` calls it too, so it must not need the database."""
        services, features = self.services, self._features
        hangman = HangmanCog(services, features)  # It has the command that the others go under.
        features += [hangman, *(feature(services, features) for feature in FEATURES)]
        self._routes = Routes(features, FEATURES_ANYWHERE)
        for feature in features:
            services.sentences |= feature.sentences
            services.boards.next_games.append(feature.next_games)
            if isinstance(feature, GameFeature):
                services.games.kinds[feature.kind.kind] = feature.kind
                services.boards.presenters[feature.kind] = feature
            for command in feature.get_commands():
                if not command.extras.get("top"):
                    hangman.misfortune.add_command(command)  # type: ignore[arg-type]
            await self.add_cog(feature)
        if application.user_integration_config:  # If not, Discord would refuse the whole list.
            offer_to_users(self.tree)
        await self.tree.set_translator(Translator())

    async def on_ready(self) -> None:
        log.info("Ready in %d servers as %s", len(self.guilds), self.user)

    def is_new(self, event_id: int) -> bool:
        """Discord may deliver an event twice. Across a restart, the database catches it."""
        new = event_id not in self._seen
        self._seen[event_id] = None
        return new

    async def on_message(self, message: discord.Message, /) -> None:
        if not self.is_new(message.id):
            return
        self.services.boards.notice(message)
        if message.author.bot or message.is_system():
            return
        assert self.user is not None
        prefix = self.services.config.prefix
        message.content = as_command(message, self.user.id, prefix, self.all_commands)
        if message.content.startswith(prefix):
            await self.process_commands(message)
            return
        for feature in self._features:
            await feature.hear(message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if (route := self._routes.find(data.get("custom_id", ""))) and self.is_new(interaction.id):
            await answer(self.services, interaction, *route)

    async def on_command_error(
        self, ctx: commands.Context[Any], error: commands.CommandError, /
    ) -> None:
        if not isinstance(error, commands.CommandNotFound):  # That is some other bot's.
            await self.refuse(ctx, error)

    async def refuse(self, source: Source, error: Exception) -> None:
        """Answers a command that failed a check or did not parse. One that ran answers itself."""
        command = source.command if isinstance(source, commands.Context) else None
        explain = partial(report, error=error, sentences=self.services.sentences, command=command)
        await answer(self.services, source, Ack.PRIVATE, explain)

    async def close(self) -> None:
        await super().close()
        await self.services.close()
