"""`bestword`, and every other way that a grid reaches the bot."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.grids.errors import FormatError
from misfortune.grids.search import MODES
from misfortune.grids.solution import Options
from misfortune.prose import listed
from misfortune.words.language import LANGUAGES
from misfortune.words.reader import excerpt
from misfortune_bot.cogs.feature import Context, Feature, on_press
from misfortune_bot.delivery import FAULTS
from misfortune_bot.request import Ack, Request
from misfortune_bot.uploads.reader import Reader
from misfortune_bot.uploads.sources import (
    CODE_BLOCK,
    Cloakroom,
    Pair,
    Source,
    Ticket,
    given,
    sources_of,
)
from misfortune_bot.views.bestword import answer_card, grid_form, refusal_card, ticket_of
from misfortune_bot.views.cards import Card

MAX_BARE_GRID = 64 * 2**10  # bytes


class BestWord(Feature):
    async def cog_load(self) -> None:
        self._cloakroom = Cloakroom()
        menu = app_commands.ContextMenu(name="Solve this grid", callback=self.solve_this_grid)
        self.bot.tree.add_command(menu)

    @commands.hybrid_command(extras={"top": True})  # type: ignore[arg-type]
    @app_commands.describe(
        grid="A file of letters. Leave it out to type them",
        words="A file of words. Leave it out for the bundled list",
        mode="Left to right, straight in eight directions, or through any neighbours",
        points="Whose letter points to use",
    )
    async def bestword(
        self,
        ctx: Context,
        grid: discord.Attachment | None = None,
        words: discord.Attachment | None = None,
        mode: Literal["rows", "all", "boggle"] | None = None,
        points: Literal["english", "spanish", "french", "dutch"] | None = None,
    ) -> None:
        """Find the word in a letter grid that is worth the most"""
        options = Options(mode or "rows", points or "english")
        if ctx.interaction and not (grid or words):
            async with self.answering(ctx, Ack.FORM) as request:
                await request.ask(grid_form(Ticket(options)))
            return
        async with self.answering(ctx, Ack.PUBLIC) as request:
            if ctx.interaction:
                await self._solve(request, given(request.id, grid, words), **asdict(options))
            else:
                typed = _typed_options(ctx.message.content.partition(ctx.invoked_with or "")[2])
                sources = sources_of(ctx.message)
                await self._solve(request, sources, _replied_to(ctx.message), **typed)

    async def solve_this_grid(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None:
        async with self.answering(interaction, Ack.PUBLIC) as request:
            await self._solve(request, [], message)

    @commands.Cog.listener()
    async def on_chat(self, message: discord.Message) -> None:
        """A bare upload. Nothing is said unless it is a grid, or words in reply to one."""
        if not message.attachments:
            return
        files = [each for each in sources_of(message) if each.is_text and not each.pasted]
        if not 0 < len(files) <= 2:
            return
        target = _replied_to(message)
        async with self.answering(message) as request:
            welcome = (await self.services.guilds.settings(request.guild_id)).bare_uploads
            if welcome and await self._quietly(request, Reader.is_well_formed, files):
                await self._solve(request, files)
            elif target and (
                self._ticket(target)
                or await self._quietly(request, Reader.is_any_kind_of_grid, sources_of(target)[:2])
            ):
                await self._solve(request, files, target)

    @on_press("grid")
    async def pressed_again(self, request: Request, text: str, option: str = "") -> None:
        """A button's ticket is ready to run. A menu's has one option still to change."""
        ticket = Ticket.parse(text)
        chosen: dict[str, Any] = {option: request.values[0]} if option else {}
        with self._turn(request) as reader:
            pair = await self._cloakroom.claim(ticket, request.channel)
            card = await self._card(request, reader, pair, replace(ticket.options, **chosen))
        await request.update(card)

    @on_press("type-grid", Ack.FORM)
    async def pressed_type(self, request: Request, text: str) -> None:
        await request.ask(grid_form(Ticket.parse(text)))

    @on_press("typed-grid", Ack.PUBLIC)
    async def typed(self, request: Request, text: str) -> None:
        pair = Pair(*given(request.id, request.fields["grid"] or " ", request.fields.get("words")))
        with self._turn(request) as reader:
            card = await self._card(request, reader, pair, Ticket.parse(text).options)
        await request.reply(card)

    async def _solve(
        self,
        request: Request,
        sources: list[Source],
        target: discord.Message | None = None,
        **chosen: Any,
    ) -> None:
        """Where the sources hold no grid, the message that they reply to may."""
        options = Options(**chosen)
        with self._turn(request) as reader:
            try:
                if not target or await reader.has_own_grid(sources):
                    pair = await request.slowly(reader.arrange(sources))
                elif ticket := self._ticket(target):
                    earlier = await self._cloakroom.claim(ticket, request.channel)
                    pair, options = earlier.with_words(sources), replace(ticket.options, **chosen)
                elif theirs := sources_of(target):
                    pair = (await request.slowly(reader.arrange(theirs))).with_words(sources)
                else:
                    pair = await reader.arrange(sources)
                card = await self._card(request, reader, pair, options)
            except FormatError as error:
                card = refusal_card(error, Ticket(options))
        await request.reply(card)

    async def _card(self, request: Request, reader: Reader, pair: Pair, options: Options) -> Card:
        ticket = self._cloakroom.keep(pair, options)
        try:
            return answer_card(await request.slowly(reader.answer(pair, options)), ticket)
        except FormatError as error:
            return refusal_card(error, ticket)

    async def _quietly(
        self,
        request: Request,
        test: Callable[[Reader, Source], Awaitable[bool]],
        sources: list[Source],
    ) -> bool:
        """Whether a small text passes. Nobody has asked the bot yet, so no failure is reported."""
        with suppress(MisfortuneError, *FAULTS), self.services.workers.admit(request.user.id):
            reader = Reader(self.services.workers)
            for source in sources:
                if source.is_text and source.size <= MAX_BARE_GRID and await test(reader, source):
                    return True
        return False

    @contextmanager
    def _turn(self, request: Request) -> Iterator[Reader]:
        request.require("attach_files")
        with self.services.workers.admit(request.user.id):
            yield Reader(self.services.workers)

    def _ticket(self, message: discord.Message) -> Ticket | None:
        return ticket_of(message) if message.author == self.bot.user else None


def _replied_to(message: discord.Message) -> discord.Message | None:
    target = message.reference.resolved if message.reference else None
    return target if isinstance(target, discord.Message) else None


def _typed_options(text: str) -> dict[str, str]:
    """A mode and a language, in any order and any case."""
    options = {}
    for word in CODE_BLOCK.sub(" ", text).lower().split():
        if word not in MODES and word not in LANGUAGES:
            raise MisfortuneError(
                f'"{excerpt(word)}" is not a mode ({listed(MODES, "or")}) or a language '
                f"({listed(LANGUAGES, 'or')}). To paste a grid, put it in a code block."
            )
        options["mode" if word in MODES else "language"] = word
    return options
