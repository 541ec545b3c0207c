"""The calendar. A day is a date, counted from 1970, and a time zone says when it begins."""

import math
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

FIRST_DATE = date(1970, 1, 1)


def day_of(at: float, zone: str) -> int:
    return (datetime.fromtimestamp(at, ZoneInfo(zone)).date() - FIRST_DATE).days


def date_of(day: int) -> date:
    return FIRST_DATE + timedelta(days=day)


def time_on(day: int, zone: str, hour: int = 0) -> float:
    """Returns when the zone's clocks first show the hour on that day, or skip over it."""
    return datetime.combine(date_of(day), time(hour), ZoneInfo(zone)).timestamp()


def monday_of(day: int) -> int:
    return day - date_of(day).weekday()


class Period(StrEnum):
    """What a leaderboard covers."""

    WEEK = "week"
    LAST = "last"  # week
    MONTH = "month"
    ALL = "all"

    def span(self, today: int, zone: str) -> tuple[float, float]:
        """Returns when it begins and ends."""
        monday = monday_of(today)
        match self:
            case Period.WEEK:
                return time_on(monday, zone), math.inf
            case Period.LAST:
                return time_on(monday - 7, zone), time_on(monday, zone)
            case Period.MONTH:
                return time_on(today + 1 - date_of(today).day, zone), math.inf
        return 0, math.inf
