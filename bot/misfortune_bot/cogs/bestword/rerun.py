"""What a reply's controls remember of their puzzle."""

from functools import reduce
from typing import NamedTuple, Self

from misfortune.grids.arranging import Role
from misfortune.grids.modes import UNNAMED
from misfortune.grids.solution import LENGTH, Options
from misfortune.words.language import Language

Roles = dict[str, Role]
"""Sources by their keys, with what each was sent as."""


class Rerun(NamedTuple):
    """All that is needed to solve a puzzle again. It travels in the ids of a reply's controls."""

    options: Options = Options(UNNAMED)
    lenient: bool = False
    grid: str = ""  # a source's key
    words: str = ""  # empty for the bundled list
    picture: str = ""  # that the answer is marked on: the grid itself, or the one that it corrects

    def __str__(self) -> str:
        keys = [self.grid, self.words, *filter(None, [self.picture])]
        mode, language, by_length = self.options
        points = f"{language.code} {LENGTH}" if by_length else language.code
        return ",".join([mode, points, f"{self.lenient:d}", *keys])

    @classmethod
    def parse(cls, text: str) -> Self:
        mode, points, lenient, *keys = text.split(",")
        return cls(Options(mode), lenient == "1", *keys).choosing(*points.split())

    @classmethod
    def begin(cls, language: Language) -> Self:
        return cls(Options(UNNAMED, language))

    def choosing(self, *words: str) -> Self:
        return self._replace(options=reduce(Options.choosing, words, self.options))

    @property
    def roles(self) -> Roles:
        roles = {self.grid: Role.GRID, self.words: Role.WORDS}
        return {key: role for key, role in roles.items() if key}
