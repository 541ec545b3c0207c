import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from misfortune.budget import Budget
from misfortune.games.days import day_of, time_on
from misfortune.games.match import DAY, HOUR, Attempt
from misfortune_bot import clock
from misfortune_bot.bundled import with_solver
from misfortune_bot.chat.place import Place
from misfortune_bot.cogs.settings.zones import find_zones
from misfortune_bot.locales import Refusal, city
from tests.bot.server import best_letter, buttons, menus, text, told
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


async def win_unseen(server, player, channel):
    """Wins with no board drawn on the way, and returns the ending."""

    async def decide(match):
        game = match.game
        move = match.guess(Attempt(player.id, 0), game.word if game.cornered else best_letter(game))
        return move if game.cornered else with_solver(move.lexicon, move.find, Budget())

    _, game_id = await open_daily(server, player, channel)
    while await server.services.open_games.play(game_id, None, decide):
        pass
    return (await open_daily(server, player, channel))[0]


async def test_it_tells_the_word_the_best_and_the_streaks_and_pings_one_role(server, news):
    await server.services.settings.change(server.guild.id, time_zone="America/New_York")
    await win_daily(server, server.alice)
    await server.wait(DAY)
    _, game = await win_daily(server, server.alice)
    await win_daily(server, server.bob)
    await server.wait(12 * HOUR)
    panel = await announce_in(server, news, "nueva york", 9)
    role = server.guild.create_role("players", mentionable=True)
    await server.mod.select(panel, [role], custom_id="set:daily_role")
    assert "At 09:00, New York time" in [o.label for m in menus(server.last) for o in m.options]

    await server.wait(HOUR, then=10)
    assert not server.posts(news)
    await server.restart()
    place = Place(server.env.bot, server.guild.id, news.id)
    assert not server.services.names.unknown(place, [server.alice.id, server.bob.id])
    await server.wait(HOUR, then=10)
    recap = text(news.last_message)
    assert re.search(rf"Yesterday's word: \|\|\*\*{game.word.upper()}\*\* · .+\|\|", recap)
    assert f"with {game.misses} misses: alice, bob\n" in recap and "on 2 days in a row" in recap
    assert "Streaks at stake: alice (2 days)." in recap and role.mention in recap
    sent = next(c.json for c in server.env.http_requests[::-1] if str(news.id) in c.path)
    assert sent["allowed_mentions"]["roles"] == [role.id] and not sent["allowed_mentions"]["parse"]

    await server.mod.select(panel, ["10"], custom_id="set:daily_hour")
    await server.wait(2 * HOUR, then=10)
    assert len(server.posts(news)) == 1
    await server.services.settings.change(server.guild.id, channels=(server.channel.id,))
    assert "played for you" in told(await server.press("Play today's", on=news.last_message))


async def test_a_fortnight_across_the_clocks_changes_has_one_recap_a_day_and_true_streaks(server):
    """London's clocks go forward on 29 March, and Sydney's back on 5 April."""
    homes, expected = {}, {}
    await server.wait(datetime.fromisoformat("2026-03-24T07:30Z").timestamp() - clock.now())
    for zone in "America/Los_Angeles", "Europe/London", "Australia/Sydney":
        guild = server.env.create_guild()
        player = guild.add_member(server.env.create_user(city(zone)))
        homes[zone] = player, (channel := guild.create_text_channel("games"))
        choices = {"time_zone": zone, "daily_channel": channel.id, "daily_hour": 19}
        await server.services.settings.change(guild.id, **choices)
    days = range(first := day_of(clock.now(), "UTC"), first + 14)
    # They play at noon and at night by turns, which in UTC would be two dates apart, or on one.
    events = [(time_on(day, zone, 19), day, zone, "recap") for zone in homes for day in days]
    events += [(time_on(d, zone, 1 if d % 2 else 23), d, zone, "") for zone in homes for d in days]
    for number, (at, day, zone, recap) in enumerate(
        sorted(e for e in events if e[0] > clock.now())
    ):
        player, channel = homes[zone]
        if number % 17 == 0:
            await server.restart()
        await server.wait(at - clock.now(), then=0)
        await server.chore("RecapCog", "announce")
        if recap:
            assert len(server.posts(channel)) == day - first + 1
            assert ("champion**: " + player.name in text(channel.last_message)) == (day % 7 == 4)
        elif day != first + 9 or zone != "Europe/London":
            board = await win_unseen(server, player, channel)
            expected[zone] = expected.get(zone, 0) + 1
            assert f"streak {expected[zone]}`" in text(board)
        else:
            expected[zone] = 0
    assert list(expected.values()).count(4) == 1 and max(expected.values()) >= 13
    for zone, (_, channel) in homes.items():
        dates = [re.search(r"daily, (\d+)", text(post))[1] for post in server.posts(channel)]
        local = (datetime.fromtimestamp(time_on(day, zone), ZoneInfo(zone)) for day in days)
        assert dates[:14] == [str(each.day) for each in local]


async def test_a_recap_that_fails_is_tried_again_and_one_that_is_refused_is_not(server, news):
    await server.services.settings.change(server.guild.id, daily_channel=news.id, daily_hour=1)
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=4)
    await server.wait(HOUR, then=20)
    assert not server.posts(news)
    await server.wait(60, then=20)
    assert len(server.posts(news)) == 1

    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await server.wait(DAY, then=20)
    await server.wait(HOUR, then=20)
    assert len(server.posts(news)) == 1


async def test_top_daily_and_stats_show_the_streak_and_equals_share_a_place(server):
    assert "No games yet" in await server.say("!misfortune top daily")
    await win_daily(server, server.alice)
    await server.wait(DAY)
    assert "Daily streak: 1 day" in await server.say("!misfortune stats")
    board, _ = await open_daily(server, server.bob)
    await server.press(
        "Give up", server.bob, (await server.press("Give up", server.bob, board)).response
    )
    await win_daily(server, server.mod)
    _, game = await win_daily(server, server.alice)
    top = await server.say("!misfortune top daily")
    assert f"**1.** alice · {game.misses} misses · streak 2\n**3.** bob · lost" in top
    assert "Play today's" in buttons(server.last)
    assert "1 game, 0 wins" in await server.say("!misfortune stats", server.bob)


async def test_only_a_manager_sets_the_time_zone_and_is_asked_where_it_is_unclear(server):
    await server.say("!misfortune settings", server.mod)
    assert "Manage Server" in told(await server.press("Time zone"))
    await server.mod.submit_modal(await server.press("Time zone", server.mod), {"place": "USA"})
    await server.mod.select(server.last, ["America/Denver"], custom_id="set:time_zone")
    assert "At 09:00, Denver time" in [o.label for m in menus(server.last) for o in m.options]


@pytest.mark.parametrize(
    ("typed", "cities"),
    [
        ("Madrid", "Madrid"),
        ("europe/berlin", "Berlin"),
        ("São Paulo", "São Paulo"),
        ("america/sao_paulo", "São Paulo"),
        ("Londres.", "London"),
        ("Österreich", "Vienna"),
        ("Deutschland", "Berlin"),
        ("India", "Kolkata"),
        ("UK", "London"),
        ("utc", "UTC"),
        ("EST", "New York"),
        ("pst", "Los Angeles"),
        ("CET", "Paris"),
        ("España", "Canaries, Madrid"),
        ("USA", "Honolulu, Adak, Anchorage, Los Angeles, Phoenix, Denver, Chicago, New York"),
    ],
)
def test_a_place_gives_one_city_for_each_of_its_clocks(typed, cities):
    assert ", ".join(map(city, find_zones(typed))) == cities


@pytest.mark.parametrize("typed", ["../etc", "+2", ""])
def test_an_unknown_place_gets_advice(typed):
    with pytest.raises(Refusal, match="Name your country"):
        find_zones(typed)
