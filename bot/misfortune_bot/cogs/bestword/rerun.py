"""What a reply's controls remember of their puzzle."""

from functools import reduce
from typing import NamedTuple, Self

from misfortune.grids.puzzle import UNNAMED
from misfortune.grids.solution import LENGTH, Options
from misfortune.reading.inputs import Choice, Role
from misfortune.words.language import Language
from misfortune_bot.locales import Refusal, _

BUNDLED = "bundled"  # in place of a way to read the puzzle's own list

Roles = dict[str, Role]
"""Sources by their keys, with what each was sent as."""


class Rerun(NamedTuple):
    """All that is needed to solve a puzzle again. It travels in the ids of a reply's controls."""

    options: Options
    choice: Choice = Choice()  # of how to read the words
    skips_long: bool = False
    grid: str = ""  # a source's key
    words: str = ""  # empty for the grid's own list, or else the bundled one
    picture: str = ""  # that the answer is marked on: the grid itself, or the one that it corrects

    def __str__(self) -> str:
        mode, language, by_length = self.options
        said = " ".join(filter(None, [mode, language.code, LENGTH * by_length]))
        return ",".join([said, *self.choice, "1" * self.skips_long, *self[3:]])

    @classmethod
    def parse(cls, text: str) -> Self:
        match text.split(","):
            case [said, way, encoding, skips_long, grid, words, picture]:
                plain = cls(Options(UNNAMED), Choice(way, encoding), bool(skips_long))
                return plain._replace(grid=grid, words=words, picture=picture).choosing(
                    *said.split()
                )
        raise Refusal(_("I no longer have those files. Send them again."))

    @classmethod
    def begin(cls, language: Language) -> Self:
        return cls(Options(UNNAMED, language))

    def choosing(self, *words: str) -> Self:
        return self._replace(options=reduce(Options.choosing, words, self.options))

    def with_words(self, key: str) -> Self:
        """A way that was chosen for one list does not hold for another."""
        return self if key == self.words else self._replace(words=key, choice=Choice())

    @property
    def roles(self) -> Roles:
        roles = {self.grid: Role.GRID, self.words: Role.WORDS}
        return {key: role for key, role in roles.items() if key}
