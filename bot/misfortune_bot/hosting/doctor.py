"""Checks what the bot needs. It only reads, and opens no gateway, so it is safe beside the bot."""

import os
from collections.abc import AsyncIterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import discord
from discord import app_commands

from misfortune_bot.app import Bot
from misfortune_bot.chat.place import PERMISSIONS
from misfortune_bot.config import NO_TOKEN, Config, HostError
from misfortune_bot.hosting.process import account_link, explaining_discord, invite_link
from misfortune_bot.storage.address import SQLite, cannot_open, caveat, parse_address
from misfortune_bot.storage.database import Database, StorageError, known_revisions
from misfortune_bot.syncing import differences

PORTAL = "https://discord.com/developers/applications"
MOST_NAMED = 5


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # the bot will run, but the host should know
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str


async def examine(config: Config) -> AsyncIterator[Finding]:
    try:
        yield await _database(config)
        if warning := caveat(parse_address(config.database_url)):
            yield Finding(Verdict.NOTE, "Database", warning)
    except HostError as error:
        yield Finding(Verdict.FAIL, "Database", str(error))
    if not config.token:
        yield Finding(Verdict.FAIL, "Token", NO_TOKEN)
        return
    subject = "Token"
    try:
        with explaining_discord():
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(config.token)
                yield Finding(Verdict.OK, subject, f"Discord knows it as {client.user}.")
                subject = "Discord"
                async for finding in _application(client):
                    yield finding
    except HostError as error:
        yield Finding(Verdict.FAIL, subject, str(error))


async def _database(config: Config) -> Finding:
    database = Database(config.database_url)
    address = database.address
    if isinstance(address, SQLite):
        for path in (address.path.parent, *filter(os.path.exists, [address.path])):
            if not os.access(path, os.W_OK):
                raise HostError(
                    f"{path} is missing, or this user cannot write to it.\n"
                    "Make it writable, or change MISFORTUNE_DATABASE_URL."
                )
    try:
        revision = await database.revision()
    except StorageError as error:
        raise cannot_open(address, error) from error
    finally:
        await database.close()
    latest, *older = known_revisions()
    if revision == latest:
        return Finding(Verdict.OK, "Database", f"{address} is at revision {latest}, the latest.")
    if revision is None:
        text = (
            f"There is none yet at {address}. The bot makes it when it starts.\n"
            "If it has run before, check the folder and MISFORTUNE_DATABASE_URL."
        )
    elif revision in older:
        text = (
            f"{address} is at revision {revision}. The next start upgrades it to {latest}.\n"
            "Before that, run: misfortune backup FILE"
        )
    else:
        raise HostError(
            f"{address} is at revision {revision}, from a newer Misfortune.\n"
            "Upgrade this one, or restore a backup."
        )
    return Finding(Verdict.NOTE, "Database", text)


async def _application(client: discord.Client) -> AsyncIterator[Finding]:
    application = client.application
    assert application is not None
    yield _intent(application)
    yield _installs(application)
    yield await _commands(client, application)
    link, invited = invite_link(application.id), False
    async for guild in client.fetch_guilds(limit=None, with_counts=False):
        invited = True
        yield await _server(client, guild, link)
    if not invited:
        yield Finding(Verdict.FAIL, "Servers", f"The bot is in none. Invite it:\n{link}")


def _intent(application: discord.AppInfo) -> Finding:
    flags = application.flags
    if flags.gateway_message_content or flags.gateway_message_content_limited:
        return Finding(Verdict.OK, "Intent", "Message Content is on.")
    text = (
        "Message Content is off, so typed letters and prefix commands do not work.\n"
        f"Switch it on at {PORTAL}/{application.id}/bot, then restart the bot."
    )
    return Finding(Verdict.FAIL, "Intent", text)


def _installs(application: discord.AppInfo) -> Finding:
    page = f"{PORTAL}/{application.id}/installation"
    if not application.user_integration_config:
        text = (
            "User Install is off, so people can play only where the bot has been invited.\n"
            f"To let them play anywhere, tick it at {page}, then restart the bot."
        )
        return Finding(Verdict.NOTE, "Installs", text)
    if not application.guild_integration_config:
        text = f"Guild Install is off, so Discord refuses the bot's commands.\nTick it at {page}."
        return Finding(Verdict.FAIL, "Installs", text)
    text = f"People can add it to their accounts with {account_link(application.id)}"
    return Finding(Verdict.OK, "Installs", text)


async def _commands(client: discord.Client, application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        text = (
            "Discord sends them, and every press, to a web address and not to the bot.\n"
            f"Clear Interactions Endpoint URL at {PORTAL}/{application.id}/information."
        )
        return Finding(Verdict.FAIL, "Commands", text)
    held = await app_commands.CommandTree(client).fetch_commands()
    async with Bot(Config()) as unconnected:
        await unconnected.add_features(application)
        different = differences(unconnected.tree, held)
    if not different:
        return Finding(Verdict.OK, "Commands", "Discord has the slash commands of this release.")
    if not held:
        text = "Discord has no slash commands yet. The bot sends them when it starts."
        return Finding(Verdict.NOTE, "Commands", text)
    text = (
        f"Discord's slash commands differ from this release's: {_some(different)}.\n"
        "Restart the bot, and stop any other program that uses its token."
    )
    return Finding(Verdict.FAIL, "Commands", text)


async def _server(client: discord.Client, listed: discord.Guild, link: str) -> Finding:
    assert client.user is not None
    subject = f"Server {listed.name!r}"  # the repr, since a stranger chose that name
    try:
        guild = await client.fetch_guild(listed.id, with_counts=False)  # which has its roles
        member = await guild.fetch_member(client.user.id)
        channels = await guild.fetch_channels()
    except (discord.Forbidden, discord.NotFound, discord.InvalidData):
        return Finding(Verdict.NOTE, subject, "It could not be read, so it was not checked.")
    lacks = {
        channel: _missing(channel.permissions_for(member))
        for channel in channels
        if isinstance(channel, discord.TextChannel) and channel.permissions_for(member).view_channel
    }
    ready = sum(not missing for missing in lacks.values())
    if not ready and (missing := _missing(member.guild_permissions)):
        text = (
            f"The bot lacks {', '.join(missing)}. A manager can grant that with this link:\n"
            f"{link}&guild_id={guild.id}"
        )
        return Finding(Verdict.FAIL, subject, text)
    if not lacks:  # Discord leaves out the channels that the bot cannot see.
        text = "The bot can see no text channel. Allow that under Edit Channel, Permissions."
        return Finding(Verdict.FAIL, subject, text)
    lines = [f"The bot has all that it needs in {ready} of {len(lacks)} text channels."]
    faulty = [
        f"In {'#' + channel.name!r} it lacks {', '.join(missing)}."
        for channel, missing in lacks.items()
        if missing
    ]
    if faulty:
        lines += faulty[:MOST_NAMED]
        lines.append("To play there, allow that under Edit Channel, Permissions.")
    verdict = Verdict.FAIL if not ready else Verdict.NOTE if faulty else Verdict.OK
    return Finding(verdict, subject, "\n".join(lines))


def _missing(held: discord.Permissions) -> list[str]:
    if not held.view_channel:
        return ["View Channel"]  # discord.py then denies all the rest
    flags = [flag for flag, lacking in PERMISSIONS & ~held if lacking]
    return [flag.replace("_", " ").title().replace(" In ", " in ") for flag in flags]


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
