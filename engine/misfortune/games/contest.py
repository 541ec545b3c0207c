"""What games between rivals share: standings, and at most one winner."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from misfortune.games.match import Match, Score

T = TypeVar("T")


def placed(entries: Iterable[T], result: Callable[[T], object]) -> list[tuple[int, T]]:
    """Gives each entry a place. They come best first, and those with equal results share one."""
    first: dict[object, int] = {}
    return [(first.setdefault(result(each), n), each) for n, each in enumerate(entries, 1)]


@dataclass(frozen=True)
class Contest(Match):
    @property
    @abstractmethod
    def standings(self) -> dict[int, int]:
        """Each player's points, the most first."""

    @property
    def leaders(self) -> list[int]:
        standings = self.standings
        most = max(standings.values(), default=0)
        return [player for player, total in standings.items() if total == most > 0]

    @property
    def winner(self) -> int | None:
        """Two or more leaders have drawn, and none of them has won."""
        leaders = self.leaders
        return leaders[0] if len(leaders) == 1 else None

    @property
    def repost_at(self) -> int:
        return len(self.turns) if self.over else super().repost_at

    def final_scores(self) -> list[Score]:
        winner, leaders = self.winner, self.leaders
        return [
            Score(player, player == winner, total, drew=not winner and player in leaders)
            for player, total in self.standings.items()
        ]
