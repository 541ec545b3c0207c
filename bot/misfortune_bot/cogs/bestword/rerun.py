"""What a reply's controls remember of their puzzle."""

from functools import reduce
from typing import NamedTuple, Self

from misfortune.grids.puzzle import UNNAMED
from misfortune.grids.solution import Options
from misfortune.reading.inputs import Choice, Role
from misfortune.vocab.language import LANGUAGES, Language
from misfortune_bot.locales import gone

BUNDLED = "bundled"  # in place of a way to read the puzzle's own list
SKIPS_LONG, HINT, FAMILIAR = "lhf"  # the flags

Roles = dict[str, Role]
"""Sources by their keys, with what each was sent as."""


class Rerun(NamedTuple):
    """All that is needed to solve a puzzle again. It travels in the ids of a reply's controls."""

    options: Options
    choice: Choice = Choice()  # of how to read the words
    flags: str = ""
    page: int = 0
    grid: str = ""  # a source's key
    words: str = ""  # empty for the grid's own list, or else the bundled one
    picture: str = ""  # that the answer is marked on: the grid itself, or the one that it corrects

    def __str__(self) -> str:
        mode, language, game, swaps = self.options
        return ",".join(map(str, [mode, language.code, game, swaps, *self.choice, *self[2:]]))

    @classmethod
    def parse(cls, text: str) -> Self:
        match text.split(","):
            case [mode, code, game, swaps, way, encoding, flags, page, grid, words, picture]:
                options = Options(mode, LANGUAGES[code], game, int(swaps))
                return cls(options, Choice(way, encoding), flags, int(page), grid, words, picture)
        raise gone()

    @classmethod
    def begin(cls, language: Language) -> Self:
        return cls(Options(UNNAMED, language))

    def choosing(self, *words: str) -> Self:
        """Takes games, languages, numbers of swaps and `hint`. Each starts from the first page."""
        options = reduce(Options.choosing, (w for w in words if w != "hint"), self.options)
        chosen = self._replace(options=options, page=0)
        return chosen.flagged(HINT) if "hint" in words else chosen

    def flagged(self, flag: str, on: bool = True) -> Self:
        return self._replace(flags=self.flags.replace(flag, "") + flag * on, page=0)

    def with_words(self, key: str) -> Self:
        """A way that was chosen for one list does not hold for another."""
        return self if key == self.words else self._replace(words=key, choice=Choice())

    @property
    def roles(self) -> Roles:
        roles = {self.grid: Role.GRID, self.words: Role.WORDS}
        return {key: role for key, role in roles.items() if key}
