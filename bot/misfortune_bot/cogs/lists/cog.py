"""`lists`, and the commands under it."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands, tasks

from misfortune.errors import MisfortuneError
from misfortune.games.settings import Settings
from misfortune.hangman.game import House
from misfortune.reading.inputs import Choice
from misfortune.vocab.language import ENGLISH, LISTS, PLAYABLE, Language, playable, unaccented
from misfortune.vocab.letters import fold
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.options import LanguageName, language_option
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.typed import COMMANDS, synonyms
from misfortune_bot.chat.uploads import CODE_BLOCK, MAX_BYTES, Source, chosen_reading, given
from misfortune_bot.cogs.lists import cards, jobs
from misfortune_bot.cogs.lists.cards import Order
from misfortune_bot.feature import Feature, choices, command, group
from misfortune_bot.locales import N_, Refusal, _, gone, listed
from misfortune_bot.locales.refusals import explain
from misfortune_bot.storage.lists import ListLength

MAX_LISTS = 20
KEPT_UPLOADS, KEEP_SECONDS = 500, 3600
FIRST_LOOK_SECONDS = 0.5  # settles a small list; a large one plays on its quick bounds
NAME = re.compile(r"[^\W\d_](?:[^\W_]|-){0,19}")
MANAGERS_ONLY = commands.has_permissions(manage_guild=True)
describe_upload = app_commands.describe(
    name=N_("What players will call it"),
    file=N_("A text file with one word on each line"),
    blocked=N_("keep: do not drop slurs and obscenities"),
    words=N_("Words with commas between them. With no file and no words, a form opens"),
)
describe_name = app_commands.describe(name=N_("Which list"))
offer_keep = app_commands.choices(blocked=[app_commands.Choice(name="keep", value="keep")])


class Keep(commands.Converter[str]):
    """Takes the option `keep`, and leaves any other word to be the first of a typed list."""

    async def convert(self, ctx: commands.Context[Any], argument: str) -> str:
        if fold(argument) != "keep":
            raise commands.BadArgument
        return argument


class ListLanguage(LanguageName):
    """Takes a language on the command's own line. A code, which may be a word, must end that."""

    async def convert(self, ctx: commands.Context[Any], argument: str) -> Language:
        line = ctx.message.content.partition("\n")[0].split()
        if argument not in (line[-1:] if fold(argument) in PLAYABLE else line):
            raise commands.BadArgument
        return await super().convert(ctx, argument)


class Upload(NamedTuple):
    order: Order
    source: Source
    choice: Choice = Choice()


class ListsCog(Feature):
    async def cog_load(self) -> None:
        # The last that was sent for each server and name, so that it can be read another way.
        self._uploads: TTLCache[tuple[int, str], Upload] = TTLCache(KEPT_UPLOADS, KEEP_SECONDS)

    async def cog_check(self, ctx: commands.Context[Any]) -> bool:
        return await MANAGERS_ONLY.predicate(ctx)

    @group(N_("This server's own word lists"), fallback="all", ignore_extra=False)
    async def lists(self, request: Request) -> None:
        sizes = await self.services.lists.sizes(request.place.guild_id)
        await request.reply(cards.index(sizes, request.place))

    @command(N_("Upload or type a word list, in any alphabet"), under=lists, usage=N_("NAME"))
    @describe_upload
    @offer_keep
    @language_option
    async def add(
        self,
        request: Request,
        name: str,
        file: discord.Attachment | None = None,
        blocked: Annotated[str | None, Keep | None] = None,
        language: Annotated[Language, ListLanguage] | None = None,
        *,
        words: str | None = None,
    ) -> None:
        order = Order(fold(name), 0, int(bool(blocked)), language.code if language else "")
        await self._take(request, order, file, words)

    @command(N_("Upload or type new words for a list"), under=lists, usage=N_("NAME"))
    @describe_upload
    @offer_keep
    @language_option
    async def replace(
        self,
        request: Request,
        name: str,
        file: discord.Attachment | None = None,
        blocked: Annotated[str | None, Keep | None] = None,
        language: Annotated[Language, ListLanguage] | None = None,
        *,
        words: str | None = None,
    ) -> None:
        order = Order(fold(name), 1, int(bool(blocked)), language.code if language else "")
        await self._take(request, order, file, words)

    @cards.TYPE.handler
    async def pressed_type(
        self, request: Request, name: str, replaces: int, keeps: int, code: str = ""
    ) -> None:
        request.require_manager()
        await request.ask(cards.form(Order(name, replaces, keeps, code)))

    @cards.TYPED.handler
    async def typed(
        self, request: Request, name: str, replaces: int, keeps: int, code: str = ""
    ) -> None:
        request.require_manager()
        words = request.fields["words"] or " "
        try:
            await self._store(request, Order(name, replaces, keeps, code), words)
        except MisfortuneError as error:
            await request.reply(cards.returned(explain(error), words.encode(errors="replace")))

    @cards.REREAD.handler
    async def chose_reading(self, request: Request, name: str, key: str) -> None:
        request.require_manager()
        upload = self._uploads.get((request.place.guild_id, name))
        if not upload or upload.source.key != key:
            raise gone()
        upload = upload._replace(choice=chosen_reading(request, upload.choice))
        await request.update(await self._read(request, upload))

    @command(N_("A list's lengths and their pars"), under=lists, usage=N_("NAME"))
    @describe_name
    async def show(self, request: Request, name: str) -> None:
        await request.reply(cards.details(fold(name), await self._lengths(request, fold(name))))

    @command(N_("A list as a file"), under=lists, usage=N_("NAME"))
    @describe_name
    async def download(self, request: Request, name: str) -> None:
        lengths = await self._lengths(request, fold(name))
        request.place.require("attach_files")
        with self.services.workers.admit(request.user.id):
            words = [await self.services.lexicons.read(each.digest) for each in lengths.values()]
            job = self.services.workers.heavy(partial(jobs.as_files, words))
            for card in cards.download(fold(name), await request.slowly(job)):
                await request.reply(card)

    @command(N_("Remove a list. Games that are using it go on"), under=lists, usage=N_("NAME"))
    @describe_name
    async def remove(self, request: Request, name: str) -> None:
        name, services, guild_id = fold(name), self.services, request.place.guild_id
        await self._lengths(request, name)
        if (await services.settings.get(guild_id)).list_name == name:
            await services.settings.change(guild_id, list_name=Settings.list_name)
        await services.lists.remove(guild_id, name)
        await request.reply(
            Card(_("Removed **{name}**. Games that are using it go on.", name=name))
        )

    @replace.autocomplete("name")
    @show.autocomplete("name")
    @download.autocomplete("name")
    @remove.autocomplete("name")
    async def complete(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return choices(await self.services.lists.sizes(interaction.guild_id or 0), typed)

    async def _lengths(self, request: Request, name: str) -> dict[int, ListLength]:
        if lengths := await self.services.lists.lengths(request.place.guild_id, name):
            return lengths
        if names := await self.services.lists.sizes(request.place.guild_id):
            raise Refusal(
                _("This server has no list of that name. It has {names}.", names=listed(names))
            )
        raise Refusal(_("This server has no lists of its own yet."))

    async def _check(self, request: Request, order: Order) -> None:
        name = order.name
        if order.replaces:
            await self._lengths(request, name)
            return
        names = await self.services.lists.sizes(request.place.guild_id)
        assert self.lists.parent is not None
        taken = {
            *LISTS,
            *House,
            *self.lists.parent.all_commands,
            *synonyms(COMMANDS),
            "play",
            "spin",
        }
        if unaccented(name) in taken or playable(name):
            raise Refusal(_("That name means something to me already. Choose another."))
        if name in names:
            raise Refusal(
                _("There is a list called {name}. Use lists replace to change it.", name=name)
            )
        if len(names) >= MAX_LISTS:
            raise Refusal(_("A server can have {most} lists. Remove one first.", most=MAX_LISTS))

    async def _take(
        self, request: Request, order: Order, file: discord.Attachment | None, words: str | None
    ) -> None:
        if not NAME.fullmatch(order.name):
            raise Refusal(_("A name is a letter, then up to 19 letters, digits or hyphens."))
        if file and fold(words or "") == "keep":  # It came after the language.
            order, words = order._replace(keeps_blocked=1), None
        if file and words:
            raise Refusal(_("A name is one word. Send a file or type the words, but not both."))
        if file:
            await self._store(request, order, file)
        elif words:
            await self._store(request, order, CODE_BLOCK.sub(r"\1", words))
        elif request.interaction:
            await request.ask(cards.form(order))
        else:
            await self._check(request, order)
            await request.reply(cards.invitation(order))

    async def _language(self, request: Request, order: Order) -> Language:
        """With none named, a list keeps the one that it was given, or else takes the server's."""
        if order.language:
            return PLAYABLE[order.language]
        if order.replaces:
            smallest = min(
                (await self._lengths(request, order.name)).values(), key=attrgetter("words")
            )
            if (
                own := (await self.services.lexicons.read(smallest.digest)).language
            ) is not ENGLISH:
                return own
        return request.language

    async def _store(self, request: Request, order: Order, words: discord.Attachment | str) -> None:
        await request.reply(await self._read(request, Upload(order, given(request.id, words)[0])))

    async def _read(self, request: Request, upload: Upload) -> Card:
        order, source, choice = upload
        name, place = order.name, request.place
        await self._check(request, order)
        language = await self._language(request, order)
        with self.services.workers.admit(request.user.id):
            self.services.workers.make_room(min(source.size, MAX_BYTES))
            sent, keeps = replace(await source.download(), choice=choice), bool(order.keeps_blocked)
            job = partial(jobs.read_list, sent, language, keeps, FIRST_LOOK_SECONDS)
            new = await request.slowly(self.services.workers.heavy(job))
        await self._check(request, order)  # Another manager may have been quicker.
        if not new.pars:
            self._uploads[place.guild_id, name] = upload
            return cards.which_spelling(name, new, source.key)
        await self.services.lists.put(place.guild_id, name, new.pars)
        self._uploads[place.guild_id, name] = upload._replace(order=order._replace(replaces=1))
        taken = ["keep"] * order.keeps_blocked + [language.name] * bool(order.language)
        was_typed = not source.name and not request.interaction
        return cards.receipt(name, new, source.key, place, taken * was_typed)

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
