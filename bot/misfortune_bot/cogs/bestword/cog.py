"""`bestword`, **Solve this grid**, and grids that come with no command."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.grids.games import GAMES
from misfortune.grids.swaps import MAX_SWAPS
from misfortune.reading.inputs import Role
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.uploads import Upload, chosen_reading, given, uploads_of
from misfortune_bot.cogs.bestword import cards
from misfortune_bot.cogs.bestword.jobs import Answer, JobResult
from misfortune_bot.cogs.bestword.puzzles import LINK, Puzzles, Said, said_in
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.feature import Feature, Playable, answer, command
from misfortune_bot.locales import N_, Refusal, _

MAX_FILES = 2
UNFURL_SECONDS = 2  # Discord adds its copy of a linked picture soon after the message arrives.


class BestWordCog(Feature):
    async def cog_load(self) -> None:
        self._puzzles = Puzzles(self.services.workers)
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
    )
    @app_commands.choices(game=[app_commands.Choice(name=name, value=name) for name in GAMES])
    async def bestword(
        self,
        request: Request,
        grid: discord.Attachment | None = None,
        words: discord.Attachment | None = None,
        game: str | None = None,
        swaps: commands.Range[int, 0, MAX_SWAPS] | None = None,
        hint: bool | None = None,
        mode: Literal["rows", "all", "boggle"] | None = None,
        language: Playable | None = None,
    ) -> None:
        if message := request.message:
            if LINK.search(message.content) and not (message.embeds or message.attachments):
                await asyncio.sleep(UNFURL_SECONDS)
                with suppress(discord.Forbidden, discord.NotFound):
                    message = await message.fetch()
            said, target = said_in(message, request.language), _replied_to(message)
            if "help" in map(str.lower, said.rest) and not (said.uploads or target):
                await request.reply(cards.help_page(request.place, request.language))
            else:
                await self._solve(request, said, target)
            return
        rerun = Rerun.begin(language or request.language)
        rerun = rerun.choosing(game, swaps, hint and "hint", mode=mode)
        if grid:
            await self._solve_labelled(request, rerun, given(request.id, grid, words))
        else:
            kept = self._puzzles.keep(given(request.id, words))
            await request.ask(cards.grid_form(rerun._replace(words=next(iter(kept), ""))))

    async def solve_this_grid(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None:
        solve = partial(self._solve, said=Said([]), target=message)
        await answer(self.services, interaction, Ack.PUBLIC, solve)

    async def hear(self, message: discord.Message) -> None:
        if not message.attachments:
            return
        files = list(filter(_is_text_file, uploads_of(message)))
        if 0 < len(files) <= MAX_FILES:
            solve = partial(self._bare_upload, files, _replied_to(message))
            await answer(self.services, message, Ack.PUBLIC, solve)

    async def _bare_upload(
        self, files: list[Upload], target: discord.Message | None, request: Request
    ) -> None:
        """Says nothing unless it is a grid, or words in reply to one."""
        if target and self._rerun_of(target):
            await self._solve(request, Said(files), target)
            return
        welcome = (await self.services.settings.get(request.place.guild_id)).bare_uploads
        theirs = uploads_of(target)[:MAX_FILES] if target else []
        theirs = [upload for upload in theirs if not upload.name or _is_text_file(upload)]
        if await self._puzzles.holds_a_grid(files if welcome else [], theirs):
            await self._solve(request, Said(files), target)

    @cards.RERUN.handler
    async def pressed_again(self, request: Request, text: str, *menu: str) -> None:
        """A button is ready to run. A menu names one option that is still to change."""
        rerun = Rerun.parse(text)
        if menu == ("w",):
            rerun = rerun._replace(choice=chosen_reading(request, rerun.choice), page=0)
        elif menu:
            rerun = rerun.choosing(*request.values)
        done = await self._puzzles.solve(request, rerun)
        keeps_its_answer = menu and not isinstance(done.result, Answer)
        await (request.reply if keeps_its_answer else request.update)(cards.reply(done))

    @cards.TYPE_GRID.handler
    async def pressed_type(self, request: Request, text: str) -> None:
        await request.ask(cards.grid_form(Rerun.parse(text), request.message))

    @cards.TYPED_GRID.handler
    async def typed(self, request: Request, text: str) -> None:
        uploads = given(request.id, request.fields["grid"] or " ", request.fields.get("words"))
        await self._solve_labelled(request, Rerun.parse(text), uploads)

    async def _solve_labelled(self, request: Request, rerun: Rerun, uploads: list[Upload]) -> None:
        """Takes the sender's word for it that the grid is first, and any words are second."""
        grid, words, *_ = [*self._puzzles.keep(uploads), rerun.words]
        rerun = rerun._replace(grid=grid).with_words(words)
        await request.reply(cards.reply(await self._puzzles.solve(request, rerun)))

    async def _solve(self, request: Request, said: Said, target: discord.Message | None) -> None:
        """Where what was said holds no grid, the message that it replies to may."""
        ours = target and self._rerun_of(target)
        rerun = (ours or Rerun.begin(request.language)).choosing(*said.options)
        earlier = said_in(target, request.language).uploads if target and not ours else []
        mine, theirs = (sum(e.role is not Role.WORDS for e in us) for us in (said.uploads, earlier))
        if (mine or theirs) > MAX_FILES:
            cause = Refusal(_("That is more than two files, and I cannot tell which to use."))
            await request.reply(cards.reply(JobResult(rerun, cause)))
            return
        earlier = earlier if mine < MAX_FILES and theirs <= MAX_FILES else []
        done = await self._puzzles.solve(request, rerun, said.uploads, earlier)
        await request.reply(cards.reply(done, said.unused(done.rerun)))

    def _rerun_of(self, message: discord.Message) -> Rerun | None:
        with suppress(Refusal):  # An earlier release's answer has no grid that can be found.
            return cards.rerun_of(message) if message.author == self.bot.user else None
        return None


def _replied_to(message: discord.Message) -> discord.Message | None:
    target = message.reference.resolved if message.reference else None
    return target if isinstance(target, discord.Message) else None


def _is_text_file(upload: Upload) -> bool:
    return upload.name.lower().endswith((".txt", ".csv"))
