"""Files, pasted text and linked pictures that people send."""

import re
from base64 import b85decode, b85encode
from collections.abc import Callable, Mapping
from typing import NamedTuple

import aiohttp
import discord

from misfortune.reading.inputs import Choice, Input, Role
from misfortune_bot.chat.cards import Part, menu
from misfortune_bot.chat.delivery import retry
from misfortune_bot.chat.request import Request
from misfortune_bot.locales import Refusal, _, gone

MAX_BYTES = 20 << 20  # what Discord lets anyone send
MAX_NAME = 60
AS_FIRST_READ = "first"  # A menu's value cannot be empty.
CODE_BLOCK = re.compile(r"```(?:(?:te?xt|csv|plain(?:text)?)\n)?\n?(.+?)```", re.DOTALL)


class Linked(NamedTuple):
    """Discord's own copy of a picture that was pasted as a link. The link is never followed."""

    proxy_url: str
    filename: str = "picture.png"
    size: int = MAX_BYTES  # Discord does not say.

    async def read(self) -> bytes:
        data, timeout = bytearray(), aiohttp.ClientTimeout(30)
        async with aiohttp.request(
            "GET", self.proxy_url, allow_redirects=False, timeout=timeout
        ) as response:
            while len(data) <= MAX_BYTES and (chunk := await response.content.readany()):
                data += chunk
        if response.status != 200 or len(data) > MAX_BYTES:
            raise Refusal(_("I could not get the picture behind that link. Attach it instead."))
        return bytes(data)


Content = discord.Attachment | Linked | str


class Upload(NamedTuple):
    """This is an `Input` that may still have to be downloaded."""

    key: str  # from `key_of`
    content: Content  # empty if it has to be found by its key
    role: Role = Role.EITHER
    choice: Choice = Choice()

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, str) else self.content.size

    @property
    def name(self) -> str:
        """This is the file's name. Pasted text has none."""
        return "" if isinstance(self.content, str) else self.content.filename[-MAX_NAME:]

    async def download(self, make_room: Callable[[int], None] = lambda _size: None) -> Input:
        """Fetches the file, once `make_room` has taken its size."""
        name, limit = self.name, MAX_BYTES >> 20
        if self.size > MAX_BYTES:
            raise Refusal(_("{name} is over the limit of {limit} MiB.", name=name, limit=limit))
        make_room(self.size)
        if isinstance(self.content, str):
            data = self.content.encode(errors="replace")
        else:
            try:
                data = await retry(self.content.read)
            except (discord.NotFound, discord.Forbidden):
                raise gone() from None
        return Input(name, data, self.role, self.choice, self.key)


def readings_menu(press: str, readings: Mapping[str, str]) -> Part | str:
    """Offers each other way to read some words, if there is any."""
    labels = {other or AS_FIRST_READ: label for other, label in readings.items()}
    return menu(_("Read the words another way"), press, labels) if labels else ""


def chosen_reading(request: Request, so_far: Choice) -> Choice:
    return so_far.choosing(request.values[0].removeprefix(AS_FIRST_READ))


def key_of(origin: int, place: int | str) -> str:
    """Names a message or an interaction, and a place in it. A control's id has little room."""
    return f"{b85encode(origin.to_bytes(8)).decode()}{place}"


def origin_of(key: str) -> int:
    return int.from_bytes(b85decode(key[:10]))


def given(origin: int, *contents: Content | None) -> list[Upload]:
    return [Upload(key_of(origin, n), each) for n, each in enumerate(filter(None, contents))]


def uploads_of(message: discord.Message) -> list[Upload]:
    """Returns what a message holds, or forwards."""
    contents: list[Content] = []
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    for part in parts:
        copies = (embed.thumbnail.proxy_url for embed in part.embeds if embed.type == "image")
        contents += [*CODE_BLOCK.findall(part.content), *part.attachments]
        contents += map(Linked, filter(None, copies))
    return given(message.id, *contents)
