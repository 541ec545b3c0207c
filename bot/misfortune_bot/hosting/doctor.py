"""Checks what the bot needs. It only reads, and opens no gateway, so it is safe beside the bot."""

import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Literal

import discord
from discord import app_commands

from misfortune_bot.app import Bot
from misfortune_bot.chat.place import PERMISSIONS
from misfortune_bot.config import NO_TOKEN, Config, HostError
from misfortune_bot.hosting.process import account_link, explaining_discord, invite_link
from misfortune_bot.locales import some
from misfortune_bot.slash import differences
from misfortune_bot.storage.address import CannotOpen, caveat
from misfortune_bot.storage.database import Database, StorageError, known_revisions

PORTAL = "https://discord.com/developers/applications"
MOST_NAMED = 5

Finding = tuple[Literal["ok", "note", "FAIL"], str]
"""A verdict and its explanation. After a note the bot will run, but the host should know."""


async def examine(config: Config) -> AsyncIterator[tuple[str, Finding]]:
    """Yields each subject that it checks, with what it found."""
    try:
        database = Database(config.database_url)
        yield "Database", await _database(database)
        if warning := caveat(database.address):
            yield "Database", ("note", warning)
    except HostError as error:
        yield "Database", ("FAIL", str(error))
    client = discord.Client(intents=discord.Intents(guilds=True))
    try:
        if not config.token:
            raise HostError(NO_TOKEN)
        with explaining_discord():
            await client.login(config.token)
            assert client.application is not None
            yield "Token", ("ok", f"Discord knows it as {client.user}.")
            yield "Intent", _intent(client.application)
            yield "Installs", _installs(client.application)
            yield "Commands", await _commands(client, client.application)
            link = invite_link(client.application.id)
            guilds = [guild async for guild in client.fetch_guilds(limit=None, with_counts=False)]
            for guild in guilds:  # Each name is quoted, since a stranger chose it.
                yield f"Server {guild.name!r}", await _server(client, guild.id, link)
            if not guilds:
                yield "Servers", ("FAIL", f"The bot is in none. Invite it:\n{link}")
    except HostError as error:
        yield "Discord" if client.application else "Token", ("FAIL", str(error))
    finally:
        await client.close()


async def _database(database: Database) -> Finding:
    address = database.address
    if isinstance(address, Path):
        for path in (address.parent, *filter(os.path.exists, [address])):
            if not os.access(path, os.W_OK):
                return "FAIL", (
                    f"{path} is missing, or this user cannot write to it.\n"
                    "Make it writable, or change MISFORTUNE_DATABASE_URL."
                )
    try:
        revision = await database.revision()
    except StorageError as error:
        raise CannotOpen(address, error) from error
    finally:
        await database.close()
    latest, *older = known_revisions()
    if revision == latest:
        return "ok", f"{address} is at revision {latest}, the latest."
    if revision is None:
        return "note", (
            f"There is none yet at {address}. The bot makes it when it starts.\n"
            "If it has run before, check the folder and MISFORTUNE_DATABASE_URL."
        )
    if revision in older:
        return "note", (
            f"{address} is at revision {revision}. The next start upgrades it to {latest}.\n"
            "Before that, run: misfortune backup FILE"
        )
    return "FAIL", (
        f"{address} is at revision {revision}, from a newer Misfortune.\n"
        "Upgrade this one, or restore a backup."
    )


def _intent(application: discord.AppInfo) -> Finding:
    flags = application.flags
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return "ok", "Message Content is on."
    return "FAIL", (
        "Message Content is off, so typed letters and prefix commands do not work.\n"
        f"Switch it on at {PORTAL}/{application.id}/bot, then restart the bot."
    )


def _installs(application: discord.AppInfo) -> Finding:
    page = f"{PORTAL}/{application.id}/installation"
    if not application.user_integration_config:
        return "note", (
            "User Install is off, so people can play only where the bot has been invited.\n"
            f"To let them play anywhere, tick it at {page}, then restart the bot."
        )
    if not application.guild_integration_config:
        text = f"Guild Install is off, so Discord refuses the bot's commands.\nTick it at {page}."
        return "FAIL", text
    return "ok", f"People can add it to their accounts with {account_link(application.id)}"


async def _commands(client: discord.Client, application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return "FAIL", (
            "Discord sends them, and every press, to a web address and not to the bot.\n"
            f"Clear Interactions Endpoint URL at {PORTAL}/{application.id}/information."
        )
    if not (held := await app_commands.CommandTree(client).fetch_commands()):
        return "note", "Discord has no slash commands yet. The bot sends them when it starts."
    async with Bot(Config()) as unconnected:
        await unconnected.add_features(application)
        if not (different := differences(unconnected.tree, held)):
            return "ok", "Discord has the slash commands of this release."
    names = some(different[:MOST_NAMED], len(different))
    return "FAIL", (
        f"Discord's slash commands differ from this release's: {names}.\n"
        "Restart the bot, and stop any other program that uses its token."
    )


async def _server(client: discord.Client, guild_id: int, link: str) -> Finding:
    assert client.user is not None
    try:
        guild = await client.fetch_guild(guild_id, with_counts=False)  # which has its roles
        member = await guild.fetch_member(client.user.id)
        channels = await guild.fetch_channels()
    except (discord.Forbidden, discord.NotFound, discord.InvalidData):
        return "note", "It could not be read, so it was not checked."
    lacks = {
        channel: _missing(channel.permissions_for(member))
        for channel in channels
        if isinstance(channel, discord.TextChannel) and channel.permissions_for(member).view_channel
    }
    faults = [f"In {'#' + each.name!r} it lacks {names}." for each, names in lacks.items() if names]
    ready = len(lacks) - len(faults)
    if not ready and (missing := _missing(member.guild_permissions)):
        return "FAIL", (
            f"The bot lacks {missing}. A manager can grant that with this link:\n"
            f"{link}&guild_id={guild.id}"
        )
    remedy = "under Edit Channel, Permissions."
    if not lacks:  # Discord leaves out the channels that the bot cannot see.
        return "FAIL", f"The bot can see no text channel. Allow that {remedy}"
    summary = f"The bot has all that it needs in {ready} of {len(lacks)} text channels."
    if not faults:
        return "ok", summary
    lines = [summary, *faults[:MOST_NAMED], f"To play there, allow that {remedy}"]
    return "note" if ready else "FAIL", "\n".join(lines)


def _missing(held: discord.Permissions) -> str:
    """Returns the names of the permissions that the bot needs and lacks, if there are any."""
    if not held.view_channel:
        return "View Channel"  # discord.py then denies all the rest
    flags = ", ".join(flag for flag, lacking in PERMISSIONS & ~held if lacking)
    return flags.replace("_", " ").title().replace(" In ", " in ")
