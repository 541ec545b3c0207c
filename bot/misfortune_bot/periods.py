"""The calendar of the leaderboards. It runs on UTC, and weeks start on Monday."""

from datetime import UTC, datetime, timedelta
from typing import Literal

Period = Literal["week", "month", "all"]


def start_of(period: Period, now: float) -> datetime:
    today = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    match period:
        case "week":
            return today - timedelta(days=today.weekday())
        case "month":
            return today.replace(day=1)
        case "all":
            return datetime.fromtimestamp(0, UTC)


def last_weeks(count: int, now: float) -> list[datetime]:
    """Their starts, oldest first, up to this week's."""
    return [start_of("week", now) - timedelta(weeks=back) for back in reversed(range(count))]
