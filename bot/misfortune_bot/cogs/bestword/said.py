"""What a message says besides its files: options, and perhaps a board."""

import re
from typing import NamedTuple

import discord

from misfortune.grids.search import MODES
from misfortune.grids.solution import POINTS
from misfortune.grids.typed import typed_board
from misfortune_bot.chat.uploads import CODE_BLOCK, Source, sources_of

TYPED = ".typed"  # ends the key of a typed board
OPTIONS = dict.fromkeys(MODES, "mode") | dict.fromkeys(POINTS, "points")
# Any other word is passed over too. These would be taken for a row of a board as wide as they are.
FILLER = ("please", "solve", "this", "grid", "board", "help", "thanks")
KNOWN = re.compile(rf"(?<![^\s,])({'|'.join([*OPTIONS, *FILLER])})(?=[\s,:?!]|\.?$)", re.IGNORECASE)
NO_LETTERS = re.compile(r"\A.*?bestword|<\S+>|https?://\S+|`", re.IGNORECASE | re.DOTALL)


class Said(NamedTuple):
    sources: list[Source]
    options: dict[str, str]
    asks_for_help: bool


def said_in(message: discord.Message) -> Said:
    text = NO_LETTERS.sub(" ", CODE_BLOCK.sub(" ", message.content))
    known = [word.lower() for word in KNOWN.findall(text)]
    sources = sources_of(message)
    if len(sources) < 2 and (board := typed_board(KNOWN.sub("", text))):
        sources.insert(0, Source(f"{message.id}{TYPED}", board))
    options = {OPTIONS[word]: word for word in known if word in OPTIONS}
    return Said(sources, options, "help" in known)
