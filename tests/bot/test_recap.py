from datetime import UTC, datetime
from itertools import pairwise

import pytest

from misfortune.games.daily import announced_at, day_of
from misfortune.games.match import DAY, HOUR
from misfortune.games.settings import Settings
from misfortune_bot.cogs.settings.zones import find_zone
from misfortune_bot.locales import Refusal
from tests.bot.server import menus, text, told
from tests.bot.test_daily import open_daily, win_daily


@pytest.fixture
def news(server):
    return server.guild.create_text_channel("news")


async def announce_in(server, news, place, hour):
    await server.say("!misfortune settings", server.mod)
    panel = server.last
    await server.mod.submit_modal(await server.press("Time zone", server.mod), {"place": place})
    await server.mod.select(panel, [str(hour)], custom_id="set:daily_hour")
    await server.mod.select(panel, [news], custom_id="set:daily_channel")
    return panel


async def after(server, seconds):
    await server.wait(seconds)
    await server.restart()
    await server.env.advance_time(30)


async def test_it_tells_the_word_the_best_and_the_streaks_and_pings_one_role(server, news):
    await win_daily(server, server.alice)
    await server.wait(DAY)
    _, game = await win_daily(server, server.alice)
    await win_daily(server, server.bob)
    await server.wait(DAY)
    panel = await announce_in(server, news, "nueva york", 9)
    role = server.guild.create_role("players", mentionable=True)
    await server.mod.select(panel, [role], custom_id="set:daily_role")
    assert "At 09:00, New York time" in [o.label for m in menus(server.last) for o in m.options]

    await after(server, 13 * HOUR)
    assert not server.posts(news)
    await after(server, HOUR)
    recap = text(news.last_message)
    assert f"Yesterday's word was **{game.word.upper()}**" in recap
    assert f"with {game.misses} misses: alice, bob." in recap
    assert "Streaks at stake: alice (2 days)." in recap and role.mention in recap
    sent = next(c.json for c in server.env.http_requests[::-1] if str(news.id) in c.path)
    assert sent["allowed_mentions"]["roles"] == [role.id] and not sent["allowed_mentions"]["parse"]
    await after(server, HOUR)
    assert len(server.posts(news)) == 1


async def test_it_waits_for_a_daily_that_it_would_spoil(server, news):
    await open_daily(server, server.alice)
    await server.wait(DAY)
    await announce_in(server, news, "Japan", 9)
    await after(server, HOUR / 2)
    assert not server.posts(news)
    await after(server, HOUR / 2)
    assert "The house beat everyone here" in text(news.last_message)


async def test_top_daily_and_stats_show_the_streak(server):
    assert "No games yet" in await server.say("!misfortune top daily")
    await win_daily(server, server.alice)
    await server.wait(DAY)
    assert "Daily streak: 1 day" in await server.say("!misfortune stats")
    board, _ = await open_daily(server, server.bob)
    await server.bob.click(
        (await server.bob.click(board, label="Give up")).response, label="Give up"
    )
    _, game = await win_daily(server, server.alice)
    top = await server.say("!misfortune top daily")
    assert f"**1.** alice · {game.misses} misses · streak 2\n**2.** bob · lost" in top


async def test_only_a_manager_sets_the_time_zone(server):
    await server.say("!misfortune settings", server.mod)
    assert "Manage Server" in told(await server.press("Time zone"))


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Madrid", "Europe/Madrid"),
        ("europe/berlin", "Europe/Berlin"),
        ("São Paulo", "America/Sao_Paulo"),
        ("america/sao_paulo", "America/Sao_Paulo"),
        ("Londres.", "Europe/London"),
        ("Österreich", "Europe/Vienna"),
        ("Deutschland", "Europe/Berlin"),
        ("India", "Asia/Kolkata"),
        ("UK", "Europe/London"),
        ("utc", "UTC"),
    ],
)
def test_a_place_names_its_time_zone(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("USA", "New York"),
        ("Canada", "Toronto"),
        ("EST", "do not know"),
        ("España", "Madrid"),
        ("../etc", "do not know"),
        ("+2", "do not know"),
    ],
)
def test_an_unclear_place_gets_advice(typed, advice):
    with pytest.raises(Refusal) as refusal:
        find_zone(typed)
    assert advice in refusal.value.sentence


def test_the_hour_follows_summer_time():
    day = day_of(datetime(2026, 3, 28, tzinfo=UTC).timestamp())
    for hour in 1, 9:
        times = [
            announced_at(Settings(time_zone="Europe/Paris", daily_hour=hour), day + n)
            for n in range(3)
        ]
        assert [day_of(at) for at in times] == [day, day + 1, day + 2]
    assert [(b - a) / HOUR for a, b in pairwise(times)] == [23, 24]


async def test_far_from_utc_each_daily_is_announced_once_whatever_the_hour_becomes(server, news):
    panel = await announce_in(server, news, "Sydney", 9)
    assert "A new daily comes 2 h after that" in text(server.last)
    await after(server, 21 * HOUR)
    assert not server.posts(news)
    await after(server, HOUR)
    await server.mod.select(panel, ["12"], custom_id="set:daily_hour")
    for _ in range(2):
        await after(server, 2 * HOUR)
    assert [text(post).split("**")[1][-9:] for post in server.posts(news)] == [
        "1 January",
        "2 January",
    ]
