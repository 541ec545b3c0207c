"""The calendar of the leaderboards. It runs on UTC, and weeks start on Monday."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    DAILY = "daily"  # It ranks today's daily by misses, and counts no points.

    def start(self, now: float) -> datetime:
        today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        match self:
            case Period.WEEK:
                return today - timedelta(days=today.weekday())
            case Period.MONTH:
                return today.replace(day=1)
        return datetime.fromtimestamp(0, UTC)


def last_weeks(count: int, now: float) -> list[datetime]:
    """Returns when each of the last weeks started, oldest first, up to this one."""
    return [Period.WEEK.start(now) - timedelta(weeks=back) for back in reversed(range(count))]
