from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misfortune.games.daily import GRACE, Daily, Moment, PastDaily, crowns, next_recap, streak
from misfortune.games.days import Period, date_of, day_of, time_on
from misfortune.games.match import DAY, HOUR, NotYourGame, Score
from misfortune.games.settings import Settings
from misfortune.hangman.game import AlreadyTried
from tests.engine.deals import ALICE, BOB, START, by, deal, guessed, made

DAILY = Daily(START._replace(guild_id=0), deal())
LA, NEW_YORK, SYDNEY = "America/Los_Angeles", "America/New_York", "Australia/Sydney"
zones = st.sampled_from([LA, "UTC", "Europe/London", "Asia/Kolkata", SYDNEY, "Pacific/Kiritimati"])


def at(text, zone):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def wins(*moments):
    return streak([PastDaily(each, True) for each in moments], moments[-1])


def test_it_is_one_players_and_a_repeat_is_refused():
    with pytest.raises(NotYourGame):
        DAILY.guess(by(BOB), "e")
    with pytest.raises(AlreadyTried):
        guessed(DAILY, "e").guess(by(ALICE), "e")


@pytest.mark.parametrize(("zone", "midnight"), [("UTC", 0), (LA, 7), (SYDNEY, -10)])
def test_it_is_lost_an_hour_after_its_day(zone, midnight):
    daily = Daily(START, deal(), zone)
    assert daily.deadline.at == 20_001 * DAY + midnight * HOUR + GRACE
    assert daily.after(daily.deadline).outcome.won is False


def test_it_earns_points_anywhere_and_giving_up_at_once_is_a_loss():
    assert [score.points for score in guessed(DAILY, *"eoc", "good").scores] == [46]
    assert made(DAILY, DAILY.stop(by(ALICE))).scores == [Score(ALICE, False)]


def test_it_opens_where_it_is_announced():
    assert not DAILY.is_allowed(Settings(channels=(1,)), None)
    assert DAILY.is_allowed(Settings(channels=(1,), daily_channel=START.channel_id), None)


def test_a_streak_follows_the_local_date():
    noon, evening, later = (
        Moment.of(at(f"2026-06-0{each}", LA), LA) for each in ("1 12:00", "2 19:00", "4 00:30")
    )
    assert wins(noon, evening) == 2 and wins(noon, evening, later) == 1
    assert (
        streak([PastDaily(noon, True)], evening) == 1
        and streak([PastDaily(noon, True)], later) == 0
    )
    assert streak([PastDaily(noon, True), PastDaily(evening, False)], evening) == 0
    assert (
        streak(
            [PastDaily(noon, True, 40), PastDaily(evening, True), PastDaily(evening, False)],
            evening,
        )
        == 42
    )


@given(
    zones, st.integers(20_000, 20_400), st.lists(st.tuples(st.integers(0, 23), zones), min_size=1)
)
def test_wins_on_successive_days_keep_a_streak_whatever_the_servers_zones(home, first, plays):
    """The player has one try at a date, so on a date that they have played they win no more."""
    played = {}
    for day, (hour, zone) in enumerate(plays, first):
        now = Moment.of(time_on(day, home, hour), zone)
        if now.day in played or (played and now.zone == [*played.values()][-1].zone != home):
            break  # Two of their days can be three in one distant server.
        played[now.day] = now
    assert wins(*played.values()) == len(played)


def test_dates_that_are_won_out_of_order_keep_a_streak():
    plays = ("09 14:00", SYDNEY), ("10 07:00", LA), ("11 14:00", SYDNEY)
    moments = [Moment.of(at(f"2026-01-{when}", "UTC"), zone) for when, zone in plays]
    assert [date_of(each.day).day for each in moments] == [10, 9, 12]
    assert [wins(*moments[:count]) for count in (1, 2, 3)] == [1, 2, 3]


def test_a_change_of_zone_excuses_no_more_than_two_days():
    monday = Moment.of(at("2026-06-01 20:00", LA), LA)
    wednesday, thursday = (Moment.of(monday.at + hours * HOUR, SYDNEY) for hours in (17, 50))
    assert wednesday.day == monday.day + 2
    assert (wins(monday, wednesday), wins(monday, thursday)) == (2, 1)


@pytest.mark.parametrize("hour", [0, 1, 2, 19, 23])
@pytest.mark.parametrize("zone", [NEW_YORK, SYDNEY, "America/Santiago"])
def test_a_year_has_one_recap_for_each_date_at_its_hour(zone, hour):
    settings, last, times = Settings(time_zone=zone, daily_hour=hour), None, []
    now = at("2026-01-01", zone)
    for _ in range(365):
        last, now = next_recap(settings, last, now)
        times.append(datetime.fromtimestamp(now, ZoneInfo(zone)))
        assert times[-1].date() == date_of(last)
    assert times[-1].date().isoformat() == "2026-12-31"
    assert sum(each.hour != hour for each in times) <= 1  # The clocks may skip it once.


def test_a_recap_that_is_late_is_todays_and_a_move_west_repeats_none():
    now = at("2026-06-03 10:00", SYDNEY)
    today = day_of(now, SYDNEY)
    assert next_recap(Settings(time_zone=SYDNEY), today - 5, now) == (today, now - HOUR)
    assert next_recap(Settings(time_zone=LA), today, now)[0] == today + 1


def test_the_weeks_first_recap_crowns_and_weeks_follow_the_clocks():
    monday = day_of(at("2026-11-02", LA), LA)
    days = [(0, -1), (0, None), (1, -1), (1, 0), (1, None), (-1, -2)]
    crowned = [crowns(monday + a, None if b is None else monday + b) for a, b in days]
    assert crowned == [True, True, True, False, False, False]
    began, ended = Period.LAST.span(monday + 6, LA)
    assert (began, ended - began) == (at("2026-10-26", LA), 7 * DAY + HOUR)
    assert Period.WEEK.span(monday, LA)[0] == ended
    assert Period.MONTH.span(monday, LA)[0] == at("2026-11-01", LA)
