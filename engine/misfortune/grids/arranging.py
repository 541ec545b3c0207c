"""Decides which of the things that were sent is the grid, and which is its words."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from misfortune.grids.reader import Likeness


class Role(Enum):
    """What the sender said that it is."""

    GRID = auto()
    WORDS = auto()
    EITHER = auto()
    CHAT = auto()  # a board typed after the command, unless it was only talk


class Candidate(NamedTuple):
    key: str
    role: Role
    likeness: Likeness
    pasted: bool

    @property
    def is_plainly_a_grid(self) -> bool:
        like = self.likeness
        looks_it = like.sized or like.picture or like.spaced or (self.pasted and like.even)
        return self.role is Role.GRID or looks_it


def arrange(own: Sequence[Candidate], earlier: Sequence[Candidate]) -> tuple[str, str]:
    """Returns the keys of the grid and of the words. Either is empty if there is none.

    The earlier ones are those of the message replied to. They make up what the others lack.
    """
    grid, words = _pair(own)
    if grid:
        earlier = [each for each in earlier if each.role is not Role.CHAT or each.is_plainly_a_grid]
    if earlier and not (grid and grid.is_plainly_a_grid):
        files = [each for each in own if each.role is not Role.CHAT]
        grid, words = _pair(earlier)
        words = files[0] if files else words
    return grid.key if grid else "", words.key if words else ""


def _pair(sent: Sequence[Candidate]) -> tuple[Candidate | None, Candidate | None]:
    grids = [each for each in sent if each.role is not Role.WORDS]
    grid = max(grids, key=lambda each: (each.role is Role.GRID, each.likeness), default=None)
    others = [each for each in sent if each is not grid and each.role is not Role.CHAT]
    alone = all(each.role is Role.WORDS for each in others)
    if grid and grid.role is Role.EITHER and not grid.likeness.possible and alone:
        return None, grid
    return grid, others[0] if others else None
