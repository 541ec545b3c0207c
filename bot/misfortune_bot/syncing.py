"""Gives Discord the slash commands, only when they have changed: it rations how often."""

import hashlib
import json
from typing import Any

from discord import app_commands

from misfortune_bot.delivery import persist
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.synced import is_synced, note_synced


async def sync_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    listing = json.dumps([command.to_dict(tree) for command in tree.get_commands()])
    digest = hashlib.sha256(listing.encode()).hexdigest()
    application_id = tree.client.application_id
    if not await is_synced(database, application_id, digest):
        await persist(tree.sync)
        await note_synced(database, application_id, digest)
