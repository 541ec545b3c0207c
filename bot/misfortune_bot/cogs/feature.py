"""What every cog shares: how it is reached, and how it answers."""

import inspect
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands, tasks

from misfortune.words.letters import fold
from misfortune_bot.delivery import FAULTS, describe
from misfortune_bot.failures import report
from misfortune_bot.request import Ack, Request
from misfortune_bot.services import Services
from misfortune_bot.storage.database import StorageError

log = logging.getLogger(__name__)
Context = commands.Context[Any]
Source = Context | discord.Message | discord.Interaction
Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def on_press(name: str, ack: Ack = Ack.SILENT) -> Callable[[H], H]:
    """Marks the handler of each button, menu or form whose id is `press(name, *arguments)`.

    It gets the request and those arguments. All it needs is in the id, so it outlives a restart.
    """

    def mark(handler: H) -> H:
        vars(handler)["press"] = name, ack
        return handler

    return mark


def choices(names: Iterable[str], typed: str) -> list[app_commands.Choice[str]]:
    """The names that could complete a slash command's option."""
    return [app_commands.Choice(name=name, value=name) for name in names if fold(typed) in name]


@asynccontextmanager
async def answering(services: Services, source: Source, ack: Ack) -> AsyncIterator[Request]:
    """Surrounds all work for a user: it is acknowledged, and any failure is explained."""
    if isinstance(source, commands.Context):
        source = source.interaction or source.message
    request = Request(source, ack)
    with services.working():
        try:
            yield request
        except Exception as error:
            await report(request, error, services.look(request.guild_id))
        await request.finish()


class Feature(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self.bot = bot
        self.services = services

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for loop in self._loops():
            if not loop.is_running():
                loop.start()

    async def cog_unload(self) -> None:
        for loop in self._loops():
            loop.cancel()

    def _loops(self) -> list[tasks.Loop[Any]]:
        loops = inspect.getmembers(type(self), lambda member: isinstance(member, tasks.Loop))
        return [getattr(self, name) for name, _ in loops]

    def subcommands(self) -> list[Any]:
        """Its commands go under `misfortune`, but for those with `extras={"top": True}`."""
        return [command for command in self.get_commands() if not command.extras.get("top")]

    def presses(self) -> dict[str, tuple[Handler, Ack]]:
        marked = inspect.getmembers(type(self), lambda member: hasattr(member, "press"))
        return {f.press[0]: (getattr(self, name), f.press[1]) for name, f in marked}

    def answering(
        self, source: Source, ack: Ack = Ack.PRIVATE
    ) -> AbstractAsyncContextManager[Request]:
        return answering(self.services, source, ack)

    @asynccontextmanager
    async def chore(self, what: str) -> AsyncIterator[None]:
        """Work that no one asked for: a failure is logged, and the next round tries again."""
        with self.services.working():
            try:
                yield
            except (StorageError, *FAULTS) as error:
                log.warning("%s: %s", what, describe(error))
            except Exception:
                log.exception("%s failed", what)
