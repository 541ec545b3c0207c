"""Adds a list or replaces its words: takes the options, checks the name, reads and stores it."""

import re
from functools import partial
from operator import attrgetter

import discord
from cachetools import TTLCache
from discord.ext import commands

from misfortune.hangman.game import House
from misfortune.vocab.language import ENGLISH, LISTS, PLAYABLE, Language, playable, unaccented
from misfortune.vocab.letters import fold
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.typed import COMMANDS, NAME, synonyms
from misfortune_bot.chat.uploads import CODE_BLOCK, Upload, chosen_reading, given
from misfortune_bot.cogs.lists import cards, jobs
from misfortune_bot.cogs.lists.cards import Order
from misfortune_bot.locales import Refusal, _, gone, listed
from misfortune_bot.services import Services
from misfortune_bot.storage.lists import ListLength

MAX_LISTS = 20
KEPT_UPLOADS, KEEP_SECONDS = 500, 3600
FIRST_LOOK_SECONDS = 0.5  # settles a small list; a large one plays on its quick bounds
LIST_NAME = re.compile(r"[^\W\d_](?:[^\W_]|-){0,19}")


class Adding:
    def __init__(self, services: Services) -> None:
        self._services = services
        # The last that was sent for each server and name, so that it can be read another way.
        self._last: TTLCache[object, tuple[Order, Upload]] = TTLCache(KEPT_UPLOADS, KEEP_SECONDS)

    async def take(
        self, request: Request, order: Order, file: discord.Attachment | None, words: str
    ) -> None:
        """Stores the file or the typed words, or with neither, asks for some."""
        if not LIST_NAME.fullmatch(order.name):
            raise Refusal(_("A name is a letter, then up to 19 letters, digits or hyphens."))
        if request.message:
            order, words = _with_typed_options(order, words, request.message.content)
        if file and words:
            raise Refusal(_("A name is one word. Send a file or type the words, but not both."))
        if uploads := given(request.id, file, CODE_BLOCK.sub(r"\1", words)):
            await request.reply(await self.store(request, order, uploads[0]))
        elif request.interaction:
            await request.ask(cards.form(order))
        else:
            await self._check(request, order)
            await request.reply(cards.invitation(order))

    async def read_again(self, request: Request, name: str, key: str) -> Card:
        """Stores the last upload under that name again, as the menu says to read it."""
        last = self._last.get((request.place.guild_id, name))
        if not last or last[1].key != key:
            raise gone()
        choice = chosen_reading(request, last[1].choice)
        return await self.store(request, last[0], last[1]._replace(choice=choice))

    async def store(self, request: Request, order: Order, upload: Upload) -> Card:
        name, place, workers = order.name, request.place, self._services.workers
        await self._check(request, order)
        language, keeps = await self._language(request, order), bool(order.keeps_blocked)
        with workers.admit(request.user.id):
            sent = await upload.download(workers.make_room)
            job = partial(jobs.read_list, sent, language, keeps, FIRST_LOOK_SECONDS)
            new = await request.slowly(workers.heavy(job))
        await self._check(request, order)  # Another manager may have been quicker.
        if not new.pars:
            self._last[place.guild_id, name] = order, upload
            return cards.which_spelling(name, new, upload.key)
        await self._services.lists.put(place.guild_id, name, new.pars)
        self._last[place.guild_id, name] = order._replace(replaces=1), upload
        taken = ["keep"] * keeps + [language.name] * bool(order.language)
        was_typed = not upload.name and not request.interaction
        return cards.receipt(name, new, upload.key, place, taken * was_typed)

    async def lengths(self, request: Request, name: str) -> dict[int, ListLength]:
        """Returns a list's lengths, or refuses a name that the server has no list under."""
        if lengths := await self._services.lists.lengths(request.place.guild_id, name):
            return lengths
        if names := listed(await self._services.lists.sizes(request.place.guild_id)):
            raise Refusal(_("This server has no list of that name. It has {names}.", names=names))
        raise Refusal(_("This server has no lists of its own yet."))

    async def _check(self, request: Request, order: Order) -> None:
        name = order.name
        if order.replaces:
            await self.lengths(request, name)
            return
        names = await self._services.lists.sizes(request.place.guild_id)
        group = self._services.bot.all_commands[NAME]
        assert isinstance(group, commands.Group)
        taken = {*LISTS, *House, *group.all_commands, *synonyms(COMMANDS), "play", "spin"}
        if unaccented(name) in taken or playable(name):
            raise Refusal(_("That name means something to me already. Choose another."))
        if name in names:
            raise Refusal(
                _("There is a list called {name}. Use lists replace to change it.", name=name)
            )
        if len(names) >= MAX_LISTS:
            raise Refusal(_("A server can have {most} lists. Remove one first.", most=MAX_LISTS))

    async def _language(self, request: Request, order: Order) -> Language:
        """With none named, a list keeps the one that it was given, or else takes the server's."""
        if order.language or not order.replaces:
            return PLAYABLE.get(order.language, request.language)
        smallest = min((await self.lengths(request, order.name)).values(), key=attrgetter("words"))
        own = (await self._services.lexicons.read(smallest.digest)).language
        return request.language if own is ENGLISH else own


def _with_typed_options(order: Order, words: str, message: str) -> tuple[Order, str]:
    """Takes `keep` and a language off the front of the words, if they are on the command's line."""
    line = message.partition("\n")[0].split()
    for word in words.split()[:2]:
        # A language's code may be an everyday word too, so it must end the line.
        if word not in (line[-1:] if fold(word) in PLAYABLE else line):
            break
        if fold(word) == "keep" and not order.keeps_blocked:
            order = order._replace(keeps_blocked=1)
        elif (language := playable(word)) and not order.language:
            order = order._replace(language=language.code)
        else:
            break
        words = words.removeprefix(word).lstrip()
    return order, words
