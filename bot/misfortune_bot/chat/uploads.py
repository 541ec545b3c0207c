"""Files and pasted text that people send."""

import re
from typing import NamedTuple

import discord

from misfortune_bot.chat.delivery import retry
from misfortune_bot.locales import Refusal, _
from misfortune_bot.media.text import MAX_BYTES, Upload

MAX_NAME = 60
CODE_BLOCK = re.compile(r"```(?:(?:te?xt|csv|plain(?:text)?)\n)?\n?(.+?)```", re.DOTALL)


class Source(NamedTuple):
    """An attachment that is not downloaded yet, or pasted text."""

    key: str  # the id of its message or interaction, a dot, and its place there
    content: discord.Attachment | str

    @property
    def pasted(self) -> bool:
        return isinstance(self.content, str)

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, str) else self.content.size

    @property
    def name(self) -> str:
        """This is the file's name. Pasted text has none."""
        return "" if isinstance(self.content, str) else self.content.filename[-MAX_NAME:]

    async def download(self) -> Upload:
        if isinstance(self.content, str):
            return Upload(self.name, self.content.encode(errors="replace"))
        if self.size > MAX_BYTES:
            limit = MAX_BYTES >> 20
            raise Refusal(
                _("{name} is over the limit of {limit} MiB.", name=self.name, limit=limit)
            )
        try:
            return Upload(self.name, await retry(self.content.read))
        except (discord.NotFound, discord.Forbidden):
            raise gone() from None


def gone() -> Refusal:
    return Refusal(_("I no longer have those files. Send them again."))


def given(origin: int, *contents: discord.Attachment | str | None) -> list[Source]:
    return [Source(f"{origin}.{place}", each) for place, each in enumerate(filter(None, contents))]


def sources_of(message: discord.Message) -> list[Source]:
    return given(message.id, *CODE_BLOCK.findall(message.content), *message.attachments)
