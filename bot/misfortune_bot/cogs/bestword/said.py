"""What a message says besides its files: options, and perhaps a board and its words."""

import re
from typing import NamedTuple

import discord

from misfortune.grids.arranging import Role
from misfortune.grids.typed import WORD, read_list, read_typed
from misfortune.words.language import Language
from misfortune_bot.chat.uploads import CODE_BLOCK, Source, sources_of
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.cogs.bestword.vocabulary import FILLER, OPTIONS, vocabulary

BOARD, LIST = "typed", "w"  # These end the keys of what was typed. A control's id has little room.
NO_LETTERS = re.compile(r"\A.*?bestword|<\S+>|https?://\S+|`", re.IGNORECASE | re.DOTALL)


class Said(NamedTuple):
    sources: list[Source]
    rest: list[str]  # the words that are in no source

    @property
    def options(self) -> list[str]:
        """The last word that was said for each option."""
        return [*{OPTIONS[w]: w for w in map(str.lower, self.rest) if w in OPTIONS}.values()]

    @property
    def asks_for_help(self) -> bool:
        return "help" in map(str.lower, self.rest)

    def unused(self, taken: Rerun, language: Language) -> str:
        """Returns what was typed and is not the grid, the words, an option or politeness."""
        typed = {s.key: str(s.content).split() for s in self.sources if role_of(s) != Role.EITHER}
        used = {*typed.get(taken.grid, []), *typed.get(taken.words, [])}
        spare = dict.fromkeys(word for words in typed.values() for word in words)
        named = OPTIONS.keys() - self.options  # A later option overruled these.
        if taken.words in typed:
            named.update(FILLER)  # Beside a list, they may have been meant as part of it.
        rest = [w for w in self.rest if w.lower() in named or not vocabulary(language).is_aside(w)]
        return " ".join([*rest, *(word for word in spare if word not in used)])


def said_in(message: discord.Message, language: Language) -> Said:
    talk = vocabulary(language)
    text = NO_LETTERS.sub(" ", CODE_BLOCK.sub(" ", message.content))
    files = sources_of(message)
    board, words, rest = read_typed(text, talk)
    if board and files and talk.is_talk(board) and (listed := read_list(text, talk)).words:
        _, words, rest = listed  # The file may be the grid, and these its words.
    if files[1:]:  # They are the grid and the words.
        board, words, rest = "", "", WORD.findall(text)
    if "bestword" not in message.content.lower():
        words = ""  # Talk that was not meant for the bot is no list.
    typed = [Source(f"{message.id}.{BOARD}", board), Source(f"{message.id}.{LIST}", words)]
    sources = [source for source in [typed[0], *files, typed[1]] if source.content]
    return Said(sources, [word for each in rest if (word := each.strip("."))])


def role_of(source: Source) -> Role:
    return {BOARD: Role.CHAT, LIST: Role.WORDS}.get(source.key.partition(".")[2], Role.EITHER)
