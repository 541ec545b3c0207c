"""The one place where a failure becomes a reply and a line in the log."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.prose import listed
from misfortune_bot.delivery import FAULTS, describe
from misfortune_bot.request import MissingPermissions, Request
from misfortune_bot.storage.database import StorageError
from misfortune_bot.views.cards import Card
from misfortune_bot.views.look import Look
from misfortune_bot.views.text import literal

log = logging.getLogger(__name__)


async def report(request: Request, error: BaseException, look: Look) -> None:
    card = Card(literal(_explain(request, getattr(error, "original", error), look)[:1000]))
    try:
        if request.interaction or not any(request.missing()):
            await request.reply(card)
        else:
            log.warning("Missing %s in channel %d", listed(request.missing()), request.channel.id)
            await request.user.send(view=card)
    except FAULTS as fault:
        log.warning(
            "Could not report a failure in channel %d: %s", request.channel.id, describe(fault)
        )


def _explain(request: Request, error: BaseException, look: Look) -> str:
    see_help = f"{look.command('misfortune help')} shows how."
    match error:
        case MisfortuneError():
            return str(error)
        case commands.MissingRequiredArgument() | commands.MissingRequiredAttachment():
            return f"That command needs its {error.param.name}. {see_help}"
        case commands.MemberNotFound() | commands.UserNotFound():
            return "I cannot find that member. Mention them with @."
        case commands.UserInputError() | app_commands.TransformerError():
            return f"I could not follow that command. {see_help}"
        case StorageError():
            log.error("The database failed: %s", error)
            return "I could not reach my database. Try again in a moment; your game is safe."
        case discord.Forbidden():
            log.warning("Refused in channel %d: %s", request.channel.id, error)
            missing = list(request.missing("attach_files")) or ["a permission"]
            return str(MissingPermissions(missing))
        case _ if isinstance(error, FAULTS):
            log.warning("Discord failed in channel %d: %s", request.channel.id, describe(error))
            return "I could not get through to Discord just then. Try again if nothing shows."
    log.error("Event %d failed", request.id, exc_info=error)
    return "Something went wrong on my side. Try again, and tell my host if it goes on."
