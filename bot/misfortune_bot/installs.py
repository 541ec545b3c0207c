"""The commands of those who have added the app to their account, which go where they go."""

from copy import copy
from typing import Any

from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType

from misfortune_bot.chat.place import ANYWHERE

Command = app_commands.Command[Any, ..., Any] | app_commands.ContextMenu

EVERY_CONTEXT = AppCommandContext(guild=True, dm_channel=True, private_channel=True)


def works_anywhere(command: Command) -> bool:
    """A command that is under no other must work where the bot is absent."""
    return command.qualified_name == command.name or command.qualified_name in ANYWHERE


def offer_to_users(tree: app_commands.CommandTree[Any]) -> None:
    for command in tree.get_commands():
        if not isinstance(command, app_commands.Group):
            command.allowed_installs = AppInstallationType(guild=True, user=True)
            command.allowed_contexts = EVERY_CONTEXT
    named = {command.qualified_name: command for command in tree.walk_commands()}
    for full_name, name in ANYWHERE.items():
        alone = copy(named[full_name])
        alone.name, alone.parent = name, None
        alone.allowed_installs = AppInstallationType(guild=False, user=True)
        alone.allowed_contexts = EVERY_CONTEXT
        tree.add_command(alone)
