"""What every cog shares: how it is reached, and how it answers."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import wraps
from typing import Annotated, Any, ClassVar, Generic, NamedTuple

import discord
from discord import app_commands
from discord.ext import commands, tasks

from misfortune.games.match import Attempt, Decision, Match
from misfortune.vocab.language import PLAYABLE, Language, playable
from misfortune.vocab.letters import fold
from misfortune_bot.chat.cards import Card, Part
from misfortune_bot.chat.delivery import FAULTS, describe
from misfortune_bot.chat.place import Audience, Place
from misfortune_bot.chat.presses import Handler
from misfortune_bot.chat.request import Ack, Request, Source
from misfortune_bot.failures import report
from misfortune_bot.locales import N_, catalogue, speaking
from misfortune_bot.locales.files import Sentences
from misfortune_bot.services import Services
from misfortune_bot.sessions.open_games import M, of_kind
from misfortune_bot.storage.database import StorageError
from misfortune_bot.tally import tally
from misfortune_bot.workers import ELSEWHERE, JOB_SECONDS, Asker, Job, T, asker

log = logging.getLogger(__name__)
Command = commands.HybridCommand[Any, ..., None]
Group = commands.HybridGroup[Any, ..., None]


class LanguageName(commands.Converter[Language]):
    async def convert(self, ctx: commands.Context[Any], argument: str) -> Language:
        if language := playable(argument):
            return language
        raise commands.BadArgument


Playable = Annotated[Language, LanguageName]


async def answer(
    services: Services, source: Source, ack: Ack, handle: Callable[[Request], Awaitable[object]]
) -> None:
    """Surrounds all work for a user: it is acknowledged, and any failure is explained."""
    request = Request(services.bot, source, ack)
    place = request.place
    request.language = services.languages.of(place.guild_id, place.channel_id)
    following: AbstractAsyncContextManager[None] = nullcontext()
    if not place.guild_id:  # It follows its user, whose language only an interaction tells.
        request.language = request.own_language
    if not place.guild_id and place.can_post:  # The bot's own DM remembers it.
        following = services.languages.following(
            place.channel_id, request.user.id, request.language
        )
    services.names.note(place.guild_id, request.user)
    server = (place.guild_id or request.user.id) if place.can_post else ELSEWHERE
    asker.set(Asker(server, request.user.id))
    with services.working(), speaking(catalogue(request.reply_language)):
        try:
            async with following:
                await handle(request)
        except Exception as error:
            await report(request, error, services.sentences)
        if request.answered:  # Discord need not tell of a private answer, but it takes up room.
            services.boards.bury(place.channel_id, request.id)
        await request.finish()


def answering(method: Handler, ack: Ack = Ack.PRIVATE) -> Any:
    """Turns a cog's method that takes a `Request` into a callback for discord.py."""

    @wraps(method)
    async def callback(cog: "Feature", source: Source, *arguments: Any, **options: Any) -> None:
        await answer(cog.services, source, ack, lambda r: method(cog, r, *arguments, **options))

    # These two options mean the same in every command.
    if "language" in (names := inspect.signature(method).parameters):
        app_commands.describe(language=N_("The language of the words"))(callback)
        own_names = [app_commands.Choice(name=v.own_name, value=k) for k, v in PLAYABLE.items()]
        app_commands.choices(language=own_names)(callback)
    if "list_name" in names:
        app_commands.rename(list_name="list")(callback)
        app_commands.describe(list_name=N_("Where the words come from"))(callback)
        app_commands.autocomplete(list_name=Feature.complete_list)(callback)
    return callback


def command(
    description: str, ack: Ack = Ack.PRIVATE, *, under: Group | None = None, **options: Any
) -> Callable[[Handler], Command]:
    """Makes a method a command, both typed and slash. Its `usage` is an example's arguments."""
    options.setdefault("ignore_extra", "extras" in options)  # A top command reads its own words.
    make: Any = under.command if under else commands.hybrid_command
    return lambda method: make(description=description, **options)(answering(method, ack))


def group(description: str, **options: Any) -> Callable[[Handler], Group]:
    """Makes a method a command that has others under it."""
    make = commands.hybrid_group(description=description, case_insensitive=True, **options)
    return lambda method: make(answering(method))


def choices(names: Iterable[str], typed: str) -> list[app_commands.Choice[str]]:
    """Returns the names that could complete a slash command's option."""
    return [app_commands.Choice(name=name, value=name) for name in names if fold(typed) in name]


class Ranking(NamedTuple):
    rows: list[tuple[int, int, str]]  # each place, its player and their result
    buttons: Sequence[Part] = ()


class Leaderboard(NamedTuple):
    label: str
    rank: Callable[[Audience, slice], Awaitable[Ranking]]


class Feature(commands.Cog):
    """Its commands go under `misfortune`, but for those with `extras={"top": True}`."""

    sentences: ClassVar[Sentences] = {}  # for the errors that it alone has

    def __init__(self, services: Services, features: Sequence["Feature"]) -> None:
        self.bot = services.bot
        self.services = services
        self.features = features  # all of them, for what they offer
        self.chores: dict[str, asyncio.Task[None]] = {}

    async def record(self, place: Place, player: int) -> str:
        """Returns a line for the player's `stats`."""
        return ""

    def leaderboards(self) -> dict[str, Leaderboard]:
        """Returns pages for `top`, by name."""
        return {}

    def next_games(self, ended: Match) -> list[Part]:
        """Returns buttons for the ending of any game."""
        return []

    async def complete_list(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return choices(await self.services.library.names(interaction.guild_id or 0), typed)

    async def heavy(self, request: Request, job: Job[T], seconds: float = JOB_SECONDS) -> T:
        """Runs a long job in the asker's one place in the queue."""
        with self.services.workers.admit(request.user.id):
            return await request.slowly(self.services.workers.heavy(job, seconds))

    async def hear(self, message: discord.Message) -> None:
        """Takes a line of chat that is no command."""

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for loop in self.loops():
            if not loop.is_running():
                loop.start()

    async def cog_unload(self) -> None:
        for loop in self.loops():
            loop.cancel()

    def loops(self) -> list[tasks.Loop[Any]]:
        loops = inspect.getmembers(type(self), lambda member: isinstance(member, tasks.Loop))
        return [getattr(self, name) for name, _ in loops]

    def start_chore(self, what: str, work: Callable[[], Awaitable[None]]) -> None:
        """Starts a chore that nothing waits for, unless it is under way already."""

        async def run() -> None:
            async with self.chore(what):
                await work()
            del self.chores[what]

        if what not in self.chores:
            self.chores[what] = asyncio.create_task(run())

    @asynccontextmanager
    async def chore(self, what: str) -> AsyncIterator[None]:
        """Surrounds work that no one asked for: a failure is logged, and the next round retries."""
        with self.services.working():
            try:
                yield
            except (StorageError, *FAULTS) as error:
                tally["errors"] += 1
                log.warning("%s: %s", what, describe(error))
            except Exception:
                tally["errors"] += 1
                log.exception("%s failed", what)


class GameFeature(Feature, Generic[M]):
    """The feature of one kind of game. It names the kind, and draws its board."""

    kind: type[M]
    # If stopping is asked about first, this has the question and the label of the answer.
    stop_question: ClassVar[tuple[str, str] | None] = None

    async def draw(self, match: M, audience: Audience) -> Card:
        raise NotImplementedError

    def reply(self, match: M, event_id: int, text: str, overheard: bool, /) -> str:
        """Returns what a guess is told apart from the board. `overheard` is for a line of chat."""
        return ""

    async def game(self, game_id: int) -> M:
        return of_kind(self.kind, await self.services.open_games.get(game_id))

    async def move(
        self, request: Request, game_id: int, rule: Callable[[M, Attempt], Decision]
    ) -> bool:
        """Plays a move that only this kind has."""
        return await self.services.loop.play(
            request, game_id, lambda match, attempt: rule(of_kind(self.kind, match), attempt)
        )
