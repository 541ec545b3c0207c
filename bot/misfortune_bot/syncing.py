"""Gives Discord the slash commands, only when they have changed: it rations how often."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from discord import app_commands

from misfortune.vocab.language import PLAYABLE
from misfortune_bot.chat.delivery import retry
from misfortune_bot.locales import catalogue
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.synced import is_synced, note_synced


async def sync_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    listing = json.dumps([command.to_dict(tree) for command in tree.get_commands()])
    # The catalogues are hashed as they lie, since reading them would slow every start.
    catalogues = filter(None, map(catalogue, PLAYABLE.values()))
    digest = hashlib.sha256(
        b"".join([listing.encode(), *map(Path.read_bytes, catalogues)])
    ).hexdigest()
    application_id = tree.client.application_id
    # Another program with the same token may have replaced them since they were noted.
    if not await is_synced(database, application_id, digest) or differences(
        tree, await retry(tree.fetch_commands)
    ):
        await retry(tree.sync)
        await note_synced(database, application_id, digest)


def differences(
    tree: app_commands.CommandTree[Any], held: Iterable[app_commands.AppCommand]
) -> list[str]:
    """Returns the commands and options that only one of the tree and Discord has."""
    ours = _names(command.to_dict(tree) for command in tree.get_commands())
    return sorted(set(ours) ^ set(_names(command.to_dict() for command in held)))


def _names(commands: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for command in commands:
        yield command["name"]
        yield from (f"{command['name']} {name}" for name in _names(command.get("options", ())))
