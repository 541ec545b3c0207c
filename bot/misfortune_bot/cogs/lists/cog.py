"""`lists`, and the commands under it."""

from contextlib import suppress
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands, tasks

from misfortune.errors import MisfortuneError
from misfortune.games.settings import Settings
from misfortune.vocab.letters import fold
from misfortune_bot.chat.cards import Card, attachment
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.uploads import given
from misfortune_bot.cogs.lists import cards, jobs
from misfortune_bot.cogs.lists.adding import Adding
from misfortune_bot.cogs.lists.cards import Order
from misfortune_bot.feature import (
    Command,
    Feature,
    Group,
    Playable,
    choices,
    command,
    group,
)
from misfortune_bot.locales import N_, _
from misfortune_bot.locales.refusals import explain

MANAGERS_ONLY = commands.has_permissions(manage_guild=True)
describe_name = app_commands.describe(name=N_("Which list"))


def _upload_command(verb: str, description: str, under: Group) -> Command:
    """Makes `add` or `replace`, which take the same options."""

    @app_commands.describe(
        name=N_("What players will call it"),
        file=N_("A text file with one word on each line"),
        blocked=N_("keep: do not drop slurs and obscenities"),
        words=N_("Words with commas between them. With no file and no words, a form opens"),
    )
    async def upload(
        self: "ListsCog",
        request: Request,
        name: str,
        file: discord.Attachment | None = None,
        *,
        words: str = "",  # In a typed command, this takes all the rest.
        blocked: Literal["keep"] | None = None,
        language: Playable | None = None,
    ) -> None:
        code = language.code if language else ""
        order = Order(fold(name), int(verb == "replace"), int(bool(blocked)), code)
        await self._adding.take(request, order, file, words)

    # discord.py tells a cog's method from a plain function by these names.
    upload.__name__, upload.__qualname__ = verb, f"ListsCog.{verb}"
    return command(description, under=under, usage=N_("NAME"))(upload)


class ListsCog(Feature):
    async def cog_load(self) -> None:
        self._adding = Adding(self.services)

    async def cog_check(self, ctx: commands.Context[Any]) -> bool:
        return await MANAGERS_ONLY.predicate(ctx)

    @group(N_("This server's own word lists"), fallback="all", ignore_extra=False)
    async def lists(self, request: Request) -> None:
        sizes = await self.services.lists.sizes(request.place.guild_id)
        await request.reply(cards.index(sizes, request.place))

    add = _upload_command("add", N_("Upload or type a word list, in any alphabet"), lists)
    replace = _upload_command("replace", N_("Upload or type new words for a list"), lists)

    @cards.TYPE.handler
    async def pressed_type(
        self, request: Request, name: str, replaces: int, keeps: int, code: str
    ) -> None:
        request.require_manager()
        await request.ask(cards.form(Order(name, replaces, keeps, code)))

    @cards.TYPED.handler
    async def typed(
        self, request: Request, name: str, replaces: int, keeps: int, code: str
    ) -> None:
        request.require_manager()
        order, words = Order(name, replaces, keeps, code), request.fields["words"] or " "
        try:
            card = await self._adding.store(request, order, *given(request.id, words))
        except MisfortuneError as error:
            card = cards.returned(explain(error), words.encode(errors="replace"))
        await request.reply(card)

    @cards.REREAD.handler
    async def chose_reading(self, request: Request, name: str, key: str) -> None:
        request.require_manager()
        await request.update(await self._adding.read_again(request, name, key))

    @command(N_("A list's lengths and their pars"), under=lists, usage=N_("NAME"))
    @describe_name
    async def show(self, request: Request, name: str) -> None:
        lengths = await self._adding.lengths(request, fold(name))
        await request.reply(cards.details(fold(name), lengths))

    @command(N_("A list as a file"), under=lists, usage=N_("NAME"))
    @describe_name
    async def download(self, request: Request, name: str) -> None:
        lengths = await self._adding.lengths(request, fold(name))
        request.place.require("attach_files")
        with self.services.workers.admit(request.user.id):
            words = [await self.services.lexicons.read(each.digest) for each in lengths.values()]
            job = self.services.workers.heavy(partial(jobs.as_files, fold(name), words))
            for file, data in (await request.slowly(job)).items():  # Discord limits each message.
                await request.reply(Card(attachment(file), files={file: data}))

    @command(N_("Remove a list. Games that are using it go on"), under=lists, usage=N_("NAME"))
    @describe_name
    async def remove(self, request: Request, name: str) -> None:
        name, services, guild_id = fold(name), self.services, request.place.guild_id
        await self._adding.lengths(request, name)
        if (await services.settings.get(guild_id)).list_name == name:
            await services.settings.change(guild_id, list_name=Settings.list_name)
        await services.lists.remove(guild_id, name)
        removed = _("Removed **{name}**. Games that are using it go on.", name=name)
        await request.reply(Card(removed))

    @replace.autocomplete("name")
    @show.autocomplete("name")
    @download.autocomplete("name")
    @remove.autocomplete("name")
    async def complete(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return choices(await self.services.lists.sizes(interaction.guild_id or 0), typed)

    @tasks.loop(seconds=30)
    async def tidy(self) -> None:
        """Erases a removed list's words, once the last game on them has ended."""
        async with self.chore("Erasing unused words"):
            await self.services.lexicons.erase_unused()

    @tasks.loop(seconds=10)
    async def settle(self) -> None:
        """Gives one length of one list its long search for par."""
        services = self.services
        async with self.chore("Working out a par"):
            if length := await services.lists.unsettled(services.shards):
                par, lexicon = length.par, await services.lexicons.read(length.digest)
                with suppress(MisfortuneError):  # The bounds that it has will do.
                    job = partial(jobs.par, lexicon)
                    par = par.within(await services.workers.background(job))
                await services.lists.settle(length.digest, par)
