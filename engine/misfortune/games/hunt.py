"""The grid hunt: whoever first finds a word in a Boggle grid takes its points."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from misfortune.budget import Budget
from misfortune.errors import FreeGuess
from misfortune.games.match import MINUTE, Attempt, Match, Saved, Score, Start, Turn
from misfortune.grids.grid import Grid, Path
from misfortune.grids.search import search
from misfortune.moves import NOBODY, Act, Move
from misfortune.words.language import ENGLISH
from misfortune.words.letters import bare

TO_HUNT = 3 * MINUTE
SHORTEST = 3
RATE = 4  # letter points to one of the leaderboard's, so that no game outweighs the others


class NotOneWord(FreeGuess):
    """The text is several words, or has something other than letters."""


class NotInGrid(FreeGuess):
    shortest: int


class AlreadyFound(FreeGuess):
    guess: str


class HuntGrid(NamedTuple):
    """A grid, with all that can be found in it."""

    grid: Grid
    words: str  # with a space round each: a set would take 20 times the memory
    best: Path

    @classmethod
    def of(cls, grid: Grid, allowed: Sequence[str], budget: Budget) -> Self:
        finds = [f for f in search(grid, allowed, "boggle", budget) if len(f.word) >= SHORTEST]
        best = max(finds, key=lambda find: ENGLISH.points(find.word))
        return cls(grid, f" {' '.join(sorted({find.word for find in finds}))} ", best.path)


@dataclass(frozen=True)
class Hunt(Match):
    kind = "hunt"

    ground: HuntGrid
    finds: tuple[Move, ...] = ()
    stopped_by: int | None = None

    @property
    def over(self) -> bool:
        return self.stopped_by is not None

    @property
    def cut_short(self) -> bool:
        """A player who stops a hunt may have chosen their moment, so it does not count."""
        return self.over and self.stopped_by != NOBODY

    @property
    def total(self) -> int:
        return self.ground.words.count(" ") - 1

    @property
    def standings(self) -> dict[int, int]:
        """Each player's points, the most first."""
        totals: Counter[int] = Counter()
        for find in self.finds:
            totals[find.player] += ENGLISH.points(find.guess)
        return dict(totals.most_common())

    def hears(self, chat: str) -> bool:
        try:
            return bool(self._check(chat))
        except FreeGuess:
            return False

    def guess(self, attempt: Attempt, text: str) -> Move:
        return Move(Act.GUESS, attempt.player, self._check(text))

    def _check(self, text: str) -> str:
        word = bare(text)
        if not word.isalpha():
            raise NotOneWord
        if f" {word} " not in self.ground.words:
            raise NotInGrid(SHORTEST)
        if any(find.guess == word for find in self.finds):
            raise AlreadyFound(word)
        return word

    def played(self, move: Move) -> Self:
        if move.act is Act.STOP:
            return replace(self, stopped_by=move.player)
        return replace(self, finds=(*self.finds, move))

    def clock_turn(self) -> Turn:
        return Turn(Move(Act.STOP), self.start.at + TO_HUNT)

    def final_scores(self) -> list[Score]:
        totals = {} if self.cut_short else self.standings
        most = max(totals.values(), default=0)
        return [Score(p, total == most, math.ceil(total / RATE)) for p, total in totals.items()]

    def saved(self) -> Saved:
        grid, words, best = self.ground
        return Saved(None, {"rows": grid.rows, "words": words, "best": best})

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        data = saved.opening
        best = tuple((row, column) for row, column in data["best"])
        return cls(start, HuntGrid(Grid.of(data["rows"]), data["words"], best))
