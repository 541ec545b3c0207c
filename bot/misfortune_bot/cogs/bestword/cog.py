"""`bestword`, **Solve this grid**, and grids that come with no command."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Literal

import discord
from cachetools import TTLCache
from discord import app_commands

from misfortune.errors import MisfortuneError
from misfortune.grids.classic import FormatError
from misfortune.grids.search import MODES
from misfortune.grids.solution import Options
from misfortune.words.language import LANGUAGES
from misfortune.words.reader import excerpt
from misfortune_bot import clock
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import FAULTS
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.uploads import CODE_BLOCK, Source, given, sources_of
from misfortune_bot.cogs.bestword import cards
from misfortune_bot.cogs.bestword.puzzle import KEEP_SECONDS, Puzzle, RecentSources, Rerun
from misfortune_bot.cogs.bestword.reader import Reader, Readings
from misfortune_bot.feature import Feature, answer, command
from misfortune_bot.locales import N_, Refusal, _, listed

MAX_BARE_GRID = 64 << 10  # bytes
READING_BYTES = 32 << 20


class BestWordCog(Feature):
    async def cog_load(self) -> None:
        self._sources = RecentSources()
        self._readings: Readings = TTLCache(READING_BYTES, KEEP_SECONDS, lambda: clock.now(), len)
        menu = app_commands.ContextMenu(name=N_("Solve this grid"), callback=self.solve_this_grid)
        self.bot.tree.add_command(menu)

    @command(
        N_("Find the word in a letter grid that is worth the most"),
        Ack.PUBLIC,
        extras={"top": True},
    )
    @app_commands.describe(
        grid=N_("A file of letters. Leave it out to type them"),
        words=N_("A file of words. Leave it out for the bundled list"),
        mode=N_("Left to right, straight in eight directions, or through any neighbours"),
        points=N_("Whose letter points to use"),
    )
    async def bestword(
        self,
        request: Request,
        grid: discord.Attachment | None = None,
        words: discord.Attachment | None = None,
        mode: Literal["rows", "all", "boggle"] | None = None,
        points: Literal["english", "spanish", "french", "dutch"] | None = None,
    ) -> None:
        options = Options(mode or "rows", points or "english")
        if message := request.message:
            typed = _typed_options(message.content.lower().partition("bestword")[2])
            await self._solve(request, sources_of(message), _replied_to(message), **typed)
        elif grid or words:
            await self._solve(request, given(request.id, grid, words), None, **options._asdict())
        else:
            await request.ask(cards.grid_form(Rerun(options)))

    async def solve_this_grid(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None:
        await answer(self.services, interaction, Ack.PUBLIC, lambda r: self._solve(r, [], message))

    async def hear(self, message: discord.Message) -> None:
        if not message.attachments:
            return
        files = [each for each in sources_of(message) if each.is_text and not each.pasted]
        if 0 < len(files) <= 2:
            upload = partial(self._bare_upload, files, _replied_to(message))
            await answer(self.services, message, Ack.PUBLIC, upload)

    async def _bare_upload(
        self, files: list[Source], target: discord.Message | None, request: Request
    ) -> None:
        """Says nothing unless it is a grid, or words in reply to one."""
        welcome = (await self.services.settings.get(request.place.guild_id)).bare_uploads
        if welcome and await self._quietly(request, Reader.is_well_formed, files):
            await self._solve(request, files, None)
        elif target and (
            self._rerun(target)
            or await self._quietly(request, Reader.is_any_kind_of_grid, sources_of(target)[:2])
        ):
            await self._solve(request, files, target)

    @cards.RERUN.handler
    async def pressed_again(self, request: Request, text: str, *option: str) -> None:
        """A button is ready to run. A menu names one option that is still to change."""
        rerun = Rerun.parse(text)
        options = rerun.options._replace(**dict(zip(option, request.values, strict=True)))
        with self._turn(request) as reader:
            puzzle = await self._sources.find(rerun, request.place.channel)
            card = await self._card(request, reader, puzzle, options, rerun.lenient)
        await request.update(card)

    @cards.TYPE_GRID.handler
    async def pressed_type(self, request: Request, text: str) -> None:
        await request.ask(cards.grid_form(Rerun.parse(text)))

    @cards.TYPED_GRID.handler
    async def typed(self, request: Request, text: str) -> None:
        fields = request.fields
        puzzle = Puzzle(*given(request.id, fields["grid"] or " ", fields.get("words")))
        with self._turn(request) as reader:
            card = await self._card(request, reader, puzzle, Rerun.parse(text).options)
        await request.reply(card)

    async def _solve(
        self, request: Request, sources: list[Source], target: discord.Message | None, **chosen: str
    ) -> None:
        """Where the sources hold no grid, the message that they reply to may."""
        options, lenient = Options(**chosen), False
        with self._turn(request) as reader:
            try:
                if not target or await reader.has_own_grid(sources):
                    puzzle = await request.slowly(reader.arrange(sources))
                elif rerun := self._rerun(target):
                    earlier = await self._sources.find(rerun, request.place.channel)
                    puzzle, lenient = earlier.with_words(sources), rerun.lenient
                    options = rerun.options._replace(**chosen)
                elif theirs := sources_of(target):
                    puzzle = (await request.slowly(reader.arrange(theirs))).with_words(sources)
                else:
                    puzzle = await reader.arrange(sources)
                card = await self._card(request, reader, puzzle, options, lenient)
            except FormatError as error:
                card = cards.refusal(error, Rerun(options))
        await request.reply(card)

    async def _card(
        self,
        request: Request,
        reader: Reader,
        puzzle: Puzzle,
        options: Options,
        lenient: bool = False,
    ) -> Card:
        rerun = self._sources.keep(puzzle, options, lenient)
        try:
            return cards.answer(await request.slowly(reader.answer(puzzle, rerun)), rerun)
        except FormatError as error:
            return cards.refusal(error, rerun)

    async def _quietly(
        self,
        request: Request,
        test: Callable[[Reader, Source], Awaitable[bool]],
        sources: list[Source],
    ) -> bool:
        """Says whether a small text passes. Nobody has asked yet, so no failure is reported."""
        with suppress(MisfortuneError, *FAULTS), self.services.workers.admit(request.user.id):
            reader = Reader(self.services.workers, self._readings)
            for source in sources:
                if source.is_text and source.size <= MAX_BARE_GRID and await test(reader, source):
                    return True
        return False

    @contextmanager
    def _turn(self, request: Request) -> Iterator[Reader]:
        request.place.require("attach_files")
        with self.services.workers.admit(request.user.id):
            yield Reader(self.services.workers, self._readings)

    def _rerun(self, message: discord.Message) -> Rerun | None:
        return cards.rerun_of(message) if message.author == self.bot.user else None


def _replied_to(message: discord.Message) -> discord.Message | None:
    target = message.reference.resolved if message.reference else None
    return target if isinstance(target, discord.Message) else None


def _typed_options(text: str) -> dict[str, str]:
    """Reads a mode and a language, in any order."""
    options = {}
    for word in CODE_BLOCK.sub(" ", text).split():
        if word not in MODES and word not in LANGUAGES:
            raise Refusal(
                _(
                    '"{word}" is not a mode ({modes}) or a language ({languages}). '
                    "To paste a grid, put it in a code block.",
                    word=excerpt(word),
                    modes=listed(MODES, "or"),
                    languages=listed(LANGUAGES, "or"),
                )
            )
        options["mode" if word in MODES else "language"] = word
    return options
