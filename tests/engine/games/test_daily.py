import pytest

from misfortune.games.daily import GRACE, Daily
from misfortune.games.match import DAY, NotYourGame
from misfortune.games.settings import Settings
from misfortune.hangman.game import AlreadyTried
from tests.engine.deals import ALICE, BOB, START, by, deal, guessed

DAILY = Daily(START._replace(guild_id=0), deal())


def test_it_is_one_players_and_a_repeat_is_refused():
    with pytest.raises(NotYourGame):
        DAILY.guess(by(BOB), "e")
    with pytest.raises(AlreadyTried):
        guessed(DAILY, "e").guess(by(ALICE), "e")


def test_it_is_lost_an_hour_after_its_day():
    assert DAILY.deadline.at == 20_001 * DAY + GRACE
    assert DAILY.after(DAILY.deadline).outcome.won is False


def test_it_earns_points_anywhere_however_quickly_it_is_won():
    assert [score.points for score in guessed(DAILY, *"eoc", "good").scores] == [46]


def test_it_opens_where_it_is_announced():
    assert not DAILY.is_allowed(Settings(channels=(1,)), None)
    assert DAILY.is_allowed(Settings(channels=(1,), daily_channel=START.channel_id), None)
