"""The files and pasted text behind a grid search, and how a later press finds them again."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

import discord

from misfortune.errors import MisfortuneError
from misfortune.grids.errors import UnreadableFile
from misfortune.grids.solution import Options
from misfortune_bot import clock
from misfortune_bot.caches import Recent
from misfortune_bot.delivery import persist
from misfortune_bot.files import MAX_BYTES
from misfortune_bot.jobs.grids import Upload

REMEMBERED = 500
KEEP_SECONDS = 3600
MAX_NAME = 60
CODE_BLOCK = re.compile(r"```(?:(?:te?xt|csv|plain(?:text)?)\n)?\n?(.+?)```", re.DOTALL)
GONE = "I no longer have those files. Send them again."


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
        """One that Discord will keep as it is."""
        if isinstance(self.content, str):
            return "pasted.txt"
        name = re.sub(r"[^A-Za-z0-9_.-]+", "_", self.content.filename)[-MAX_NAME:]
        return name if self.is_text else f"{name}.txt"

    @property
    def is_text(self) -> bool:
        content = self.content
        return isinstance(content, str) or content.filename.lower().endswith((".txt", ".csv"))

    def check_size(self) -> None:
        if self.size > MAX_BYTES:
            raise UnreadableFile(f"{self.name} is over the limit of {MAX_BYTES >> 20} MiB.")

    async def download(self) -> Upload:
        if isinstance(self.content, str):
            return Upload(self.name, self.content.encode(errors="replace"), pasted=True)
        self.check_size()
        try:
            return Upload(self.name, await persist(self.content.read))
        except (discord.NotFound, discord.Forbidden):
            raise MisfortuneError(GONE) from None


@dataclass(frozen=True)
class Ticket:
    """All that is needed to run a search again. It travels in the ids of a reply's components."""

    options: Options
    grid: str = ""  # a source's key
    words: str = ""  # empty for the bundled list

    def __str__(self) -> str:
        options = self.options
        return f"{options.mode},{options.language},{options.lenient:d},{self.grid},{self.words}"

    @classmethod
    def parse(cls, text: str) -> Self:
        mode, language, lenient, grid, words = text.split(",")
        return cls(Options(mode, language, lenient == "1"), grid, words)


class Pair(NamedTuple):
    grid: Source
    words: Source | None = None

    def with_words(self, sources: list[Source]) -> "Pair":
        """With the word list that a reply brought, if it brought one."""
        return Pair(self.grid, *sources) if sources else self


def given(origin: int, *contents: discord.Attachment | str | None) -> list[Source]:
    return [Source(f"{origin}.{place}", each) for place, each in enumerate(filter(None, contents))]


def sources_of(message: discord.Message) -> list[Source]:
    return given(message.id, *CODE_BLOCK.findall(message.content), *message.attachments)


class Cloakroom:
    """Keeps sources for a while, since those of a slash command or a form have no message."""

    def __init__(self) -> None:
        self._recent: Recent[str, tuple[float, Source]] = Recent(REMEMBERED)

    def keep(self, pair: Pair, options: Options) -> Ticket:
        sources = list(filter(None, pair))
        for source in sources:
            self._recent.put(source.key, (clock.now(), source))
        return Ticket(options, *(source.key for source in sources))

    async def claim(self, ticket: Ticket, channel: discord.abc.Messageable) -> Pair:
        keys = filter(None, (ticket.grid, ticket.words))
        return Pair(*[await self._find(key, channel) for key in keys])

    async def _find(self, key: str, channel: discord.abc.Messageable) -> Source:
        if (kept := self._recent.get(key)) and clock.now() - kept[0] < KEEP_SECONDS:
            return kept[1]
        with suppress(discord.NotFound, discord.Forbidden):
            for source in sources_of(await channel.fetch_message(int(key.partition(".")[0]))):
                if source.key == key:
                    return source
        raise MisfortuneError(GONE)
