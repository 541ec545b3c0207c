"""The one place where a failure becomes a reply and a line in the log."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import AUTOMOD, FAULTS, describe, is_refusal
from misfortune_bot.chat.place import ANYWHERE, Absent, Place
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.text import literal
from misfortune_bot.locales import N_, _, listed
from misfortune_bot.locales.files import Sentences, explain
from misfortune_bot.storage.database import StorageError
from misfortune_bot.tally import tally

PERMISSION_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
}

log = logging.getLogger(__name__)
Command = commands.Command[Any, ..., Any]


async def report(
    request: Request, error: BaseException, sentences: Sentences, command: Command | None = None
) -> None:
    cause = getattr(error, "original", error)
    if isinstance(cause, commands.MemberNotFound | app_commands.TransformerError):
        card = Card(_("I cannot find that member. Mention them with @."))
    elif command and isinstance(error, commands.UserInputError):
        example = request.place.command(written(command))
        card = Card(_("I could not follow that command. Try `{example}`.", example=example))
    elif isinstance(cause, MisfortuneError):
        card = Card(literal(explain(cause, sentences)[:1000]))
    else:
        card = Card(literal(_refusal(request.place, cause) or _fault(request, cause)))
    channel_id = request.place.channel_id
    try:
        if request.interaction or not (missing := request.place.missing()):
            await request.reply(card)
        else:
            log.warning("Missing %s in channel %d", ", ".join(missing), channel_id)
            await request.user.send(view=card)
    except FAULTS as fault:
        log.warning("Could not report a failure in channel %d: %s", channel_id, describe(fault))


def written(command: Command) -> str:
    """Returns an example of the command, in the reader's language."""
    return (
        f"{command.qualified_name} {_(command.usage)}" if command.usage else command.qualified_name
    )


def _refusal(place: Place, error: BaseException) -> str:
    """Explains what cannot be done here, or by this member. For any other error it is empty."""
    match error:
        case Absent():
            offered = listed(map(place.command, [*ANYWHERE, "bestword"]))
            return _("That only works where I am a member. Here I can do {names}.", names=offered)
        case commands.NoPrivateMessage() | commands.MissingPermissions() if not place.guild_id:
            return _("That only works in a server.")
        case commands.MissingPermissions():
            return _("That is for members with the Manage Server permission.")
        case commands.BotMissingPermissions():
            return _lacking(error.missing_permissions)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return _("That command has changed. Restart Discord, and try it again.")
        case discord.Forbidden() if place.is_private_thread and not place.missing("attach_files"):
            return _("I am not in this private thread. Mention me here to add me, then try again.")
    return ""


def _fault(request: Request, error: BaseException) -> str:
    """Logs what went wrong, and says what the member can do about it."""
    place = request.place
    tally["errors"] += 1
    match error:
        case StorageError():
            log.error("The database failed: %s", error)
            return _("I could not reach my database. Try again in a moment; your game is safe.")
        case discord.Forbidden():
            log.warning("Refused in channel %d: %s", place.channel_id, error)
            return _lacking(place.missing("attach_files"))
        case discord.HTTPException() if error.code == AUTOMOD:
            return _("This server's AutoMod blocked my reply. A moderator can change its rules.")
        case discord.HTTPException() if is_refusal(error):
            log.warning("Refused in channel %d: %s", place.channel_id, error)
            return _("Discord refused my reply: {why}. Tell my host if it goes on.", why=error.text)
        case _ if isinstance(error, FAULTS):
            log.warning("Discord failed in channel %d: %s", place.channel_id, describe(error))
            return _("I could not get through to Discord just then. Try again if nothing shows.")
    log.error("Event %d failed", request.id, exc_info=error)
    return _("Something went wrong on my side. Try again, and tell my host if it goes on.")


def _lacking(flags: list[str]) -> str:
    if not flags:
        return _("I am missing a permission in that channel. A server admin can allow it.")
    names = listed(_(PERMISSION_NAMES[flag]) for flag in flags)
    return _("I am missing {names} in that channel. A server admin can allow it.", names=names)
