"""What a message says besides its files: options, and perhaps a board and its words."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import discord

from misfortune.grids.games import GAMES, LENGTH
from misfortune.grids.swaps import MAX_SWAPS
from misfortune.reading.inputs import Role
from misfortune.reading.typed import MIN_SIDE, WORD, read_list, read_typed
from misfortune.vocab.language import LANGUAGES, Language, unaccented
from misfortune_bot.chat.uploads import CODE_BLOCK, Source, key_of, sources_of
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.locales import N_, _, catalogue, speaking

LINK = re.compile(r"https?://\S+")
NO_LETTERS = re.compile(rf"\A.*?bestword|<\S+>|{LINK.pattern}|`", re.IGNORECASE | re.DOTALL)
# A language's code is not among them, since `de` and `es` are also everyday words.
NAMES = {form for each in LANGUAGES.values() for n in each.names for form in (n, unaccented(n))}
OPTIONS = dict.fromkeys(GAMES, 0) | dict.fromkeys(NAMES, 1) | {LENGTH: 2, "hint": 3}
"""Those with the same number replace one another, and the numbers are the order to take them in."""
TWO_WORDS = re.compile(r"\b(word(?= hunt\b)|spell(?= cast\b)) ", re.IGNORECASE)
SWAPS = re.compile(r"\b(?:(\d) ?swaps?|swaps?:? ?(\d{1,2})|swaps)\b", re.IGNORECASE)
# Translators: single words in lower case, which people say around a request.
POLITE = N_("please pls plz thanks thank thx ta cheers hi hey hello ok hmm can could you do for me")
FILLER = {"solve", "this", "grid", "board", "help", "find", "best", "word", "the"}


class Said(NamedTuple):
    sources: list[Source]
    rest: list[str]  # the words that are in no source
    typed: Mapping[str, str] = {}  # the text of each source that is no file or code block, by key
    swaps: Sequence[str] = ()

    @property
    def options(self) -> list[str]:
        """The last word that was said for each option."""
        said = {OPTIONS[w]: w for w in map(str.lower, self.rest) if w in OPTIONS}
        return [said[option] for option in sorted(said)] + [*self.swaps[-1:]]

    @property
    def asks_for_help(self) -> bool:
        return "help" in map(str.lower, self.rest)

    def unused(self, taken: Rerun, language: Language) -> str:
        """Returns what was typed and is not the grid, the words, an option or politeness."""
        # Beside a list, a word such as `board` may have been meant as part of it.
        quiet = _polite(language) | {*self.options, *(() if taken.words in self.typed else FILLER)}
        spare = [text for key, text in self.typed.items() if key not in taken.roles]
        return " ".join(
            " ".join([*(w for w in self.rest if w.lower() not in quiet), *spare]).split()
        )


def said_in(message: discord.Message, language: Language) -> Said:
    known, files = _polite(language) | FILLER | OPTIONS.keys(), sources_of(message)
    text = NO_LETTERS.sub(" ", CODE_BLOCK.sub(" ", message.content))
    swaps = ["".join(number) or str(MAX_SWAPS) for number in SWAPS.findall(text)]
    text = TWO_WORDS.sub(r"\1", SWAPS.sub(" ", text))
    board, words, rest = read_typed(text, known)
    listed, small = read_list(text, known), bool(board) and board.count("\n") + 1 < MIN_SIDE
    if listed.words and not words and small and (files or message.reference):
        board, words, rest = listed  # Three words with commas are for the other grid.
    if files[1:]:  # They are the grid and the words.
        board, words, rest = "", "", WORD.findall(text)
    if "bestword" not in message.content.lower():
        words = ""  # Talk that was not meant for the bot is no list.
    role = Role.EITHER if listed.words and not words else Role.GRID
    typed = [
        Source(key_of(message.id, "g"), board, role),
        Source(key_of(message.id, "w"), words, Role.WORDS),
    ]
    typed = [source for source in typed if source.content]
    rest = [word for each in rest if (word := each.strip("."))]
    # Of two that look alike the first is the grid, and three short words may be only talk.
    sources = [*files, *typed] if small or not board else [typed[0], *files, *typed[1:]]
    return Said(sources, rest, {source.key: str(source.content) for source in typed}, swaps)


@cache
def _polite(language: Language) -> set[str]:
    with speaking(catalogue(language)):
        return {*POLITE.split(), *_(POLITE).split()}
