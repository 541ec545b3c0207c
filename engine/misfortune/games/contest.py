"""What games between rivals share: standings, and at most one winner."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from misfortune.games.match import Match, Score


def places(results: Iterable[object]) -> Iterator[int]:
    """Yields a place for each result, which come best first. Equal results share a place."""
    first: dict[object, int] = {}
    return (first.setdefault(result, place) for place, result in enumerate(results, 1))


@dataclass(frozen=True)
class Contest(Match):
    @property
    @abstractmethod
    def standings(self) -> dict[int, int]:
        """Each player's points, the most first."""

    @property
    def ranked(self) -> bool:
        """Says whether its points count on the leaderboard."""
        return True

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
        winner, leaders, ranked = self.winner, self.leaders, self.ranked
        return [
            Score(player, player == winner, total * ranked, drew=not winner and player in leaders)
            for player, total in self.standings.items()
        ]
