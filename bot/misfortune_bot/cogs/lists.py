"""`lists`: a server's own words."""

import re
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands, tasks

from misfortune.errors import MisfortuneError
from misfortune.games.match import NO_GUILD
from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.prose import listed
from misfortune.words.letters import fold
from misfortune_bot.cogs.feature import Context, Feature, choices
from misfortune_bot.delivery import persist
from misfortune_bot.files import MAX_BYTES
from misfortune_bot.jobs import lists as jobs
from misfortune_bot.request import Request
from misfortune_bot.storage.lists import Shelf
from misfortune_bot.views import lists as views
from misfortune_bot.views.cards import Card
from misfortune_data.words import LISTS

MAX_LISTS = 20
FIRST_LOOK_SECONDS = 2  # settles a small list, and gives a large one bounds worth playing on
NAME = re.compile(r"[^\W\d_](?:[^\W_]|-){0,19}")
describe_upload = app_commands.describe(
    name="What players will call it",
    file="A text file with one word on each line",
    blocked="keep: do not drop slurs and obscenities",
)
offer_keep = app_commands.choices(blocked=[app_commands.Choice(name="keep", value="keep")])


class Listing(Feature):
    @commands.hybrid_group(fallback="all", case_insensitive=True, ignore_extra=False)  # type: ignore[arg-type]
    async def lists(self, ctx: Context) -> None:
        """This server's own word lists"""
        async with self.answering(ctx) as request:
            request.require_manager()
            sizes = await self.services.lists.sizes(request.guild_id)
            await request.reply(views.index(sizes, self.services.look(request.guild_id)))

    @lists.command(ignore_extra=False)  # type: ignore[arg-type]
    @describe_upload
    @offer_keep
    async def add(
        self, ctx: Context, name: str, file: discord.Attachment, blocked: str | None = None
    ) -> None:
        """Upload a word list, in any alphabet"""
        async with self.answering(ctx) as request:
            request.require_manager()
            await self._check_new(request, fold(name))
            upload = await self._read(request, file, blocked)
            await self._check_new(request, fold(name))  # another manager may have been quicker
            await self._store(request, fold(name), upload)

    @lists.command(ignore_extra=False)  # type: ignore[arg-type]
    @describe_upload
    @offer_keep
    async def replace(
        self, ctx: Context, name: str, file: discord.Attachment, blocked: str | None = None
    ) -> None:
        """Upload new words for a list"""
        async with self.answering(ctx) as request:
            await self._shelves(request, fold(name))
            await self._store(request, fold(name), await self._read(request, file, blocked))

    @lists.command()  # type: ignore[arg-type]
    async def show(self, ctx: Context, name: str) -> None:
        """A list's lengths and their pars"""
        async with self.answering(ctx) as request:
            shelves = await self._shelves(request, fold(name))
            await request.reply(views.details(fold(name), shelves))

    @lists.command()  # type: ignore[arg-type]
    async def download(self, ctx: Context, name: str) -> None:
        """A list as a file"""
        async with self.answering(ctx) as request:
            shelves = await self._shelves(request, fold(name))
            request.require("attach_files")
            with self.services.workers.admit(request.user.id):
                words = [await self.services.lexicons.read(s.digest) for s in shelves.values()]
                job = self.services.workers.heavy(partial(jobs.as_file, words))
                await request.reply(views.download(fold(name), await request.slowly(job)))

    @lists.command()  # type: ignore[arg-type]
    async def remove(self, ctx: Context, name: str) -> None:
        """Remove a list. Games that are using it go on"""
        async with self.answering(ctx) as request:
            name, services = fold(name), self.services
            await self._shelves(request, name)
            if (await services.guilds.settings(request.guild_id)).list_name == name:
                await services.guilds.change(request.guild_id, list_name=Settings.list_name)
            await services.lists.remove(request.guild_id, name)
            await request.reply(Card(f"Removed **{name}**. Games that are using it go on."))

    @replace.autocomplete("name")
    @show.autocomplete("name")
    @download.autocomplete("name")
    @remove.autocomplete("name")
    async def complete(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return choices(await self.services.lists.sizes(interaction.guild_id or NO_GUILD), typed)

    async def _shelves(self, request: Request, name: str) -> dict[int, Shelf]:
        request.require_manager()
        if shelves := await self.services.lists.shelves(request.guild_id, name):
            return shelves
        names = await self.services.lists.sizes(request.guild_id)
        own = listed(names) if names else "none"
        raise MisfortuneError(f"This server has no list of that name. It has {own}.")

    async def _check_new(self, request: Request, name: str) -> None:
        names = await self.services.lists.sizes(request.guild_id)
        assert self.lists.parent is not None
        if not NAME.fullmatch(name):
            raise MisfortuneError("A name is a letter, then up to 19 letters, digits or hyphens.")
        if name in (*LISTS, *House, *self.lists.parent.all_commands, "play"):
            raise MisfortuneError("That name means something to me already. Choose another.")
        if name in names:
            raise MisfortuneError(f"There is a list called {name}. Use lists replace to change it.")
        if len(names) >= MAX_LISTS:
            raise MisfortuneError(f"A server can have {MAX_LISTS} lists. Remove one first.")

    async def _read(
        self, request: Request, file: discord.Attachment, blocked: str | None
    ) -> jobs.Upload:
        if blocked and fold(blocked) != "keep":
            raise MisfortuneError("A name is one word, and only keep may follow it.")
        if file.size > MAX_BYTES:
            raise MisfortuneError(f"That file is over the limit of {MAX_BYTES >> 20} MiB.")
        with self.services.workers.admit(request.user.id):
            data = await persist(file.read)
            job = partial(jobs.read_upload, data, bool(blocked), FIRST_LOOK_SECONDS)
            return await request.slowly(self.services.workers.heavy(job))

    async def _store(self, request: Request, name: str, upload: jobs.Upload) -> None:
        await self.services.lists.put(request.guild_id, name, upload.pars)
        await request.reply(views.receipt(name, upload, self.services.look(request.guild_id)))

    @tasks.loop(seconds=10)
    async def settle(self) -> None:
        """Gives one length of one list its long search for par."""
        services = self.services
        async with self.chore("Working out a par"):
            if shelf := await services.lists.unsettled(services.shards):
                par, lexicon = shelf.par, await services.lexicons.read(shelf.digest)
                with suppress(MisfortuneError):  # the bounds that it has will do
                    job = partial(jobs.par, lexicon)
                    par = par.within(await services.workers.background(job))
                await services.lists.settle(shelf.digest, par)
