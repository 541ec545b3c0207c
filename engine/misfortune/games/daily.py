"""The daily: one position a day, the same for everyone, on a private board."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from misfortune.games.hangman import PROOF_SECONDS, Hangman, answered
from misfortune.games.match import DAY, HOUR, Attempt, Decision, NotYourGame, Saved, Turn
from misfortune.games.settings import Settings
from misfortune.moves import Act, Move

GRACE = HOUR  # for a daily that was begun just before midnight


def day_of(at: float) -> int:
    """Returns the days since 1970, in UTC."""
    return int(at // DAY)


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


def streak(won: Mapping[int, bool], carried: Mapping[int, int | None], today: int) -> int:
    """Counts the days won in a row. Today breaks none until it is lost.

    `carried` has, for a day, the streak that led up to it in games that have since been erased.
    """
    last = today if today in won else today - 1
    days = next(back for back in count() if not won.get(last - back))
    return days and days + (carried.get(last - days + 1) or 0)


def announced_at(settings: Settings, day: int) -> float:
    """Returns when the server's clocks show its hour, during that day's daily."""
    at = (day + 0.5) * DAY
    for _ in "guess", "check":  # The clocks may change between midday and the hour.
        offset = datetime.fromtimestamp(at, ZoneInfo(settings.time_zone)).utcoffset() or timedelta()
        at = day * DAY + (settings.daily_hour * HOUR - offset.total_seconds()) % DAY
    return at


@dataclass(frozen=True)
class Daily(Hangman):
    kind = "daily"
    takes_channel = False
    stays_in_channel = False

    @property
    def day(self) -> int:
        return day_of(self.start.at)

    @property
    def ranked(self) -> bool:
        return True  # its terms are the same for everyone

    def is_allowed(self, settings: Settings, parent_id: int | None) -> bool:
        announced_here = self.start.channel_id == settings.daily_channel
        return announced_here or super().is_allowed(settings, parent_id)

    def guess(self, attempt: Attempt, text: str) -> Decision:
        if attempt.player != self.start.player:
            raise NotYourGame
        return answered(
            self.game, self.game.check(text, self.start.list_name), attempt.player, PROOF_SECONDS
        )

    def clock_turn(self) -> Turn:
        if self.decided:
            return super().clock_turn()
        return Turn(Move(Act.STOP), (self.day + 1) * DAY + GRACE)

    def saved(self) -> Saved:
        return super().saved()._replace(day=self.day)
