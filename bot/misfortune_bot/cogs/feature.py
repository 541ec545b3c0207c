"""What every cog shares: how it is reached, and how it answers."""

import inspect
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands, tasks

from misfortune.errors import MisfortuneError
from misfortune.letters import fold
from misfortune.match import Kind, Match, Playable
from misfortune.moves import Act, Move
from misfortune.prose import listed
from misfortune_bot import clock
from misfortune_bot.delivery import FAULTS, describe
from misfortune_bot.failures import report
from misfortune_bot.request import Ack, Request
from misfortune_bot.services import Services
from misfortune_bot.sessions import Decide
from misfortune_bot.storage.database import StorageError
from misfortune_bot.views.cards import Card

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

    async def may_play(self, guild_id: int, channel: discord.abc.Snowflake) -> bool:
        settings = await self.services.guilds.settings(guild_id)
        return settings.allows(channel.id, getattr(channel, "parent_id", None))

    def running(self, request: Request) -> int:
        """The id of the channel's game."""
        if (game_id := self.services.sessions.channels.get(request.channel.id)) is None:
            start = self.services.look(request.guild_id).command("misfortune 5")
            raise MisfortuneError(f"There is no game here. Start one with {start}")
        return game_id

    async def match(
        self, request: Request, kind: Kind, list_name: str, game: Playable, now: float
    ) -> Match[Any]:
        """A game for the place that the request came from, if games may be played there."""
        if not await self.may_play(request.guild_id, request.channel):
            settings = await self.services.guilds.settings(request.guild_id)
            allowed = filter(None, map(self.bot.get_channel, settings.channels))
            names = [f"#{channel}" for channel in allowed] or ["channels that are gone"]
            raise MisfortuneError(f"In this server, games are played in {listed(names)}.")
        place = request.guild_id, request.channel.id
        return Match(request.id, kind, *place, request.user.id, list_name, now, game)

    async def start(self, request: Request, kind: Kind, list_name: str, game: Playable) -> None:
        """Saves a new game and shows it, or shows the one that already has the channel."""
        request.require()
        match = await self.match(request, kind, list_name, game, clock.now())
        if await self.services.sessions.start(match) == match.id:
            await self.services.boards.show(match.id, repost=True)
        else:
            await request.reply(Card("A game is already running here. Finish it or stop it first."))
            await self.wake(request)

    async def move(self, request: Request, game_id: int, decide: Decide) -> None:
        """The game loop: decide, save, show."""
        sessions = self.services.sessions
        moved = await sessions.play(game_id, request.id, decide)
        repost = moved and not request.pressed
        if request.on_private_message:
            async with sessions.session(game_id).drawing_privately:
                await request.update(await self.own_board(request, game_id))
            repost = moved and (await sessions.get(game_id)).game.over  # the result is news
        await self.services.boards.show(game_id, repost=repost)

    async def own_board(self, request: Request, game_id: int) -> Card:
        match = await self.services.sessions.get(game_id)
        return await self.services.drawing.private(match, request.user.id, request.guild_id)

    async def wake(self, request: Request) -> None:
        async def decide(_match: Match[Any]) -> Move:
            return Move(Act.WAKE, request.user.id)

        game_id = self.running(request)
        await self.services.sessions.play(game_id, request.id, decide)
        await self.services.boards.show(game_id, repost=True)
