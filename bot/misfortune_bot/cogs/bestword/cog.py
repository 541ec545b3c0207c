"""`bestword`, **Solve this grid**, and grids that come with no command."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.grids.games import GAMES, LENGTH
from misfortune.grids.swaps import MAX_SWAPS
from misfortune.reading.inputs import Role
from misfortune.vocab.language import LANGUAGES
from misfortune_bot.chat.options import Playable, language_option
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.uploads import Source, chosen_reading, given, sources_of
from misfortune_bot.cogs.bestword import cards, controls, refusals
from misfortune_bot.cogs.bestword.answer import Answer
from misfortune_bot.cogs.bestword.rerun import Rerun, Roles
from misfortune_bot.cogs.bestword.said import LINK, Said, said_in
from misfortune_bot.cogs.bestword.solver import Solver
from misfortune_bot.feature import Feature, answer, command
from misfortune_bot.locales import N_, Refusal

MAX_FILES = 2
UNFURL_SECONDS = 2  # Discord adds its copy of a linked picture soon after the message arrives.
POINTS = (*(language.name for language in LANGUAGES.values()), LENGTH)


class BestWordCog(Feature):
    async def cog_load(self) -> None:
        self._solver = Solver(self.services.workers)
        menu = app_commands.ContextMenu(name=N_("Solve this grid"), callback=self.solve_this_grid)
        self.bot.tree.add_command(menu)

    @command(
        N_("Find the word in a letter grid that is worth the most"),
        Ack.PUBLIC,
        extras={"top": True},
    )
    @app_commands.describe(
        grid=N_("A photo, a screenshot or a file of letters. Leave it out to type them"),
        words=N_("A file of words. Leave it out for the bundled list"),
        game=N_("Whose rules and scoring to use"),
        swaps=N_("How many tiles may be changed, as in SpellCast"),
        hint=N_("Hide the words behind spoilers"),
        mode=N_("Left to right, straight in eight directions, or through any neighbours"),
        points=N_("Whose letter points to use, or length for the longest word"),
    )
    @app_commands.choices(points=[app_commands.Choice(name=name, value=name) for name in POINTS])
    @app_commands.choices(game=[app_commands.Choice(name=name, value=name) for name in GAMES])
    @language_option
    async def bestword(
        self,
        request: Request,
        grid: discord.Attachment | None = None,
        words: discord.Attachment | None = None,
        game: str | None = None,
        swaps: commands.Range[int, 0, MAX_SWAPS] | None = None,
        hint: bool | None = None,
        mode: Literal["rows", "all", "boggle"] | None = None,
        points: str | None = None,
        language: Playable | None = None,
    ) -> None:
        if message := request.message:
            if LINK.search(message.content) and not (message.embeds or message.attachments):
                await asyncio.sleep(UNFURL_SECONDS)
                with suppress(discord.Forbidden, discord.NotFound):
                    message = await message.fetch()
            said, target = said_in(message, request.language), _replied_to(message)
            if said.asks_for_help and not said.sources and not target:
                await request.reply(cards.help_page(request.place, request.language))
            else:
                await self._solve(request, said, target)
            return
        named = filter(None, [game, points, swaps and str(swaps), hint and "hint"])
        rerun = Rerun.begin(language or request.language).choosing(*map(str, named))
        rerun = rerun._replace(options=rerun.options._replace(mode=mode or rerun.options.mode))
        if grid:
            await self._solve_labelled(request, rerun, given(request.id, grid, words))
        else:
            kept = self._solver.keep(given(request.id, words))
            await request.ask(controls.grid_form(rerun._replace(words=next(iter(kept), ""))))

    async def solve_this_grid(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None:
        solve = partial(self._solve, said=Said([], []), target=message)
        await answer(self.services, interaction, Ack.PUBLIC, solve)

    async def hear(self, message: discord.Message) -> None:
        if not message.attachments:
            return
        files = list(filter(_is_text_file, sources_of(message)))
        if 0 < len(files) <= MAX_FILES:
            upload = partial(self._bare_upload, files, _replied_to(message))
            await answer(self.services, message, Ack.PUBLIC, upload)

    async def _bare_upload(
        self, files: list[Source], target: discord.Message | None, request: Request
    ) -> None:
        """Says nothing unless it is a grid, or words in reply to one."""
        if target and self._rerun_of(target):
            await self._solve(request, Said(files, []), target)
            return
        welcome = (await self.services.settings.get(request.place.guild_id)).bare_uploads
        theirs = sources_of(target)[:MAX_FILES] if target else []
        theirs = [source for source in theirs if not source.name or _is_text_file(source)]
        if await self._solver.holds_a_grid(files if welcome else [], theirs):
            await self._solve(request, Said(files, []), target)

    @controls.RERUN.handler
    async def pressed_again(self, request: Request, text: str, *menu: str) -> None:
        """A button is ready to run. A menu names one option that is still to change."""
        rerun = Rerun.parse(text)
        if menu == ("w",):
            rerun = rerun._replace(choice=chosen_reading(request, rerun.choice), page=0)
        elif menu:
            rerun = rerun.choosing(*request.values)
        outcome = await self._solver.solve(request, rerun, {}, rerun.roles)
        keeps_its_answer = menu and not isinstance(outcome.result, Answer)
        await (request.reply if keeps_its_answer else request.update)(cards.reply(outcome))

    @controls.TYPE_GRID.handler
    async def pressed_type(self, request: Request, text: str) -> None:
        assert request.message is not None
        letters = controls.letters_on(request.message)
        await request.ask(controls.grid_form(Rerun.parse(text), letters))

    @controls.TYPED_GRID.handler
    async def typed(self, request: Request, text: str) -> None:
        sources = given(request.id, request.fields["grid"] or " ", request.fields.get("words"))
        await self._solve_labelled(request, Rerun.parse(text), sources)

    async def _solve_labelled(self, request: Request, rerun: Rerun, sources: list[Source]) -> None:
        """Takes the sender's word for it that the grid is first, and any words are second."""
        grid, words, *_ = [*self._solver.keep(sources), rerun.words]
        rerun = rerun._replace(grid=grid).with_words(words)
        await request.reply(cards.reply(await self._solver.solve(request, rerun, {}, rerun.roles)))

    async def _solve(self, request: Request, said: Said, target: discord.Message | None) -> None:
        """Where the sources hold no grid, the message that they reply to may."""
        rerun, earlier = Rerun.begin(request.language), Roles()
        sources = [source for source in said.sources if source.role is not Role.WORDS]
        if target and (of_ours := self._rerun_of(target)):
            rerun, earlier = of_ours, of_ours.roles
        elif target and not sources[1:]:
            earlier = self._solver.keep(said_in(target, request.language).sources)
        rerun = rerun.choosing(*said.options)
        theirs = [role for role in earlier.values() if role is not Role.WORDS]
        if len(sources or theirs) > MAX_FILES:
            await request.reply(refusals.too_many_files(rerun))
            return
        own = self._solver.keep(said.sources)
        earlier = earlier if len(theirs) <= MAX_FILES else {}
        outcome = await self._solver.solve(request, rerun, own, earlier)
        await request.reply(cards.reply(outcome, said.unused(outcome.rerun, request.language)))

    def _rerun_of(self, message: discord.Message) -> Rerun | None:
        with suppress(Refusal):  # An earlier release's answer has no grid that can be found.
            return controls.rerun_of(message) if message.author == self.bot.user else None
        return None


def _replied_to(message: discord.Message) -> discord.Message | None:
    target = message.reference.resolved if message.reference else None
    return target if isinstance(target, discord.Message) else None


def _is_text_file(source: Source) -> bool:
    return source.name.lower().endswith((".txt", ".csv"))
