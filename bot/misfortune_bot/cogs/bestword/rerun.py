"""What a reply's controls remember of their puzzle."""

from typing import NamedTuple, Self

from misfortune.grids.arranging import Role
from misfortune.grids.modes import UNNAMED
from misfortune.grids.solution import Options

Roles = dict[str, Role]
"""Sources by their keys, with what each was sent as."""


class Rerun(NamedTuple):
    """All that is needed to solve a puzzle again. It travels in the ids of a reply's controls."""

    mode: str = UNNAMED
    points: str = "english"
    lenient: bool = False
    grid: str = ""  # a source's key
    words: str = ""  # empty for the bundled list
    picture: str = ""  # that the answer is marked on: the grid itself, or the one that it corrects

    def __str__(self) -> str:
        keys = [self.grid, self.words, *filter(None, [self.picture])]
        return ",".join([self.mode, self.points, f"{self.lenient:d}", *keys])

    @classmethod
    def parse(cls, text: str) -> Self:
        mode, points, lenient, *keys = text.split(",")
        return cls(mode, points, lenient == "1", *keys)

    def choosing(self, options: dict[str, str]) -> Self:
        mode, points = options.get("mode", self.mode), options.get("points", self.points)
        return self._replace(mode=mode, points=points)

    @property
    def options(self) -> Options:
        return Options(self.mode, self.points)

    @property
    def roles(self) -> Roles:
        roles = {self.grid: Role.GRID, self.words: Role.WORDS}
        return {key: role for key, role in roles.items() if key}
