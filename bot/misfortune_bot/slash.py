"""The slash commands that Discord holds: where each is offered, and when they are sent again."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType, CommandTree

from misfortune.vocab.language import ENGLISH, PLAYABLE
from misfortune_bot.chat.delivery import retry
from misfortune_bot.chat.place import ANYWHERE
from misfortune_bot.chat.request import of_locale
from misfortune_bot.locales import _, catalogue, speaking
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import synced_commands

EVERY_CONTEXT = AppCommandContext(guild=True, dm_channel=True, private_channel=True)


class Translator(app_commands.Translator):
    """Gives Discord the descriptions in each language that has a catalogue."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        where = app_commands.TranslationContextLocation
        is_name = context.location in (where.command_name, where.group_name, where.parameter_name)
        if is_name and not isinstance(context.data, app_commands.ContextMenu):
            return None  # A command is typed the same in every language.
        with speaking(catalogue(of_locale(locale) or ENGLISH)):
            translated = _(string.message)
        return None if translated == string.message else translated


def offer_to_users(tree: CommandTree[Any]) -> None:
    """Offers the commands that work anywhere to those who add the app to their own accounts."""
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


async def sync_commands(tree: CommandTree[Any], database: Database) -> None:
    """Sends Discord the commands only if they have changed, since it limits how often we may."""
    listing = json.dumps([command.to_dict(tree) for command in tree.get_commands()]).encode()
    # The catalogues are hashed unparsed, since parsing them would slow every start.
    catalogues = map(Path.read_bytes, filter(None, map(catalogue, PLAYABLE.values())))
    digest = hashlib.sha256(b"".join([listing, *catalogues])).hexdigest()
    row = {"application_id": tree.client.application_id, "digest": digest}
    was_sent = await database.rows(synced_commands.select().filter_by(**row))
    # Another program with the same token may have replaced them since.
    if not was_sent or differences(tree, await retry(tree.fetch_commands)):
        await retry(tree.sync)
        await database.write(database.upsert(synced_commands, **row))


def differences(tree: CommandTree[Any], held: Iterable[app_commands.AppCommand]) -> list[str]:
    """Returns the commands and options that only one of the tree and Discord has."""
    ours = _names(command.to_dict(tree) for command in tree.get_commands())
    return sorted(set(ours) ^ set(_names(command.to_dict() for command in held)))


def _names(commands: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for command in commands:
        yield command["name"]
        yield from (f"{command['name']} {name}" for name in _names(command.get("options", ())))
