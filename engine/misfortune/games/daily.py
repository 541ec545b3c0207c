"""The daily: one position for each date, the same for everyone, on a private board."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from misfortune.games.days import day_of, monday_of, time_on
from misfortune.games.hangman import PROOF_SECONDS, Hangman, restore_game, with_answer
from misfortune.games.match import (
    DAY,
    HOUR,
    Attempt,
    Decision,
    NotYourGame,
    Saved,
    Score,
    Start,
    Turn,
)
from misfortune.games.settings import Settings
from misfortune.moves import Act, Move

GRACE = HOUR  # for a daily that was begun just before midnight
TWO_DAYS = 2 * DAY + HOUR  # the longest that they can last, when the clocks go back


class Moment(NamedTuple):
    """A time, with the date that it was in a time zone."""

    day: int
    zone: str
    at: float

    @classmethod
    def of(cls, at: float, zone: str) -> Self:
        return cls(day_of(at, zone), zone, at)

    def follows(self, last: "Moment") -> bool:
        """Says whether no day was missed since. A change of zone can skip a date by itself."""
        return self.day <= last.day + 1 or (self.zone != last.zone and self.at < last.at + TWO_DAYS)


class PastDaily(NamedTuple):
    """A daily that was won or lost."""

    begun: Moment
    won: bool
    streak_before: int = 0  # kept with it, so that earlier games can be erased


def streak(tries: Iterable[PastDaily], now: Moment) -> int:
    """Counts the dates won in a row, in any language. A day that is not over breaks no streak."""
    best = {each.begun.day: each for each in sorted(tries, key=lambda t: (t.won, t.begun.at))}
    days, run = 0, list[Moment]()
    # Across time zones, dates can be played out of order, so a win may follow any of the run.
    for begun, won, before in sorted(best.values(), key=lambda each: each.begun.at):
        if not (won and any(map(begun.follows, reversed(run)))):
            days, run = 0, []
        if won:
            days = max(days, before) + 1
            run.append(begun)
    return days if any(map(now.follows, reversed(run))) else 0


def next_recap(settings: Settings, last_day: int | None, now: float) -> tuple[int, float]:
    """Returns the day of a server's next recap, and its time, which may have passed."""
    day = max(day_of(now, settings.time_zone), (last_day or 0) + 1)
    return day, time_on(day, settings.time_zone, settings.daily_hour)


def crowns(day: int, last_day: int | None) -> bool:
    """Says whether a recap names last week's champion: Monday's does, or the week's first."""
    return (last_day or day - 1) < monday_of(day)


@dataclass(frozen=True)
class Daily(Hangman):
    kind = "daily"
    shared = False

    zone: str = "UTC"
    streak_before: int = 0

    @property
    def begun(self) -> Moment:
        return Moment.of(self.start.at, self.zone)

    @property
    def has_channel(self) -> bool:
        return False  # Its player can open it anywhere.

    def is_allowed(self, settings: Settings, parent_id: int | None) -> bool:
        announced_here = self.start.channel_id == settings.daily_channel
        return announced_here or super().is_allowed(settings, parent_id)

    def guess(self, attempt: Attempt, text: str) -> Decision:
        if attempt.player != self.start.player:
            raise NotYourGame
        guess = self.game.check(text, self.start.list_name)
        return with_answer(self.game, guess, attempt.player, PROOF_SECONDS)

    def clock_turn(self) -> Turn:
        if self.decided:
            return super().clock_turn()
        return Turn(Move(Act.STOP), time_on(self.begun.day + 1, self.zone) + GRACE)

    def final_scores(self) -> list[Score]:
        """It is a loss even with no guess, since the try is spent."""
        return super().final_scores() or [Score(self.start.player, False)]

    def saved(self) -> Saved:
        columns = {"day": self.begun.day, "zone": self.zone, "streak_before": self.streak_before}
        return super().saved()._replace(columns=columns)

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        return cls(
            start, restore_game(saved), saved.columns["zone"], saved.columns["streak_before"]
        )
