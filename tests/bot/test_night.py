import pytest
from sqlalchemy import select

from misfortune.games.match import PAUSE_AFTER
from misfortune.games.night import INTERVAL, TO_NAME
from misfortune.hangman.game import House
from misfortune_bot.storage import tables
from tests.bot.server import buttons, text, told

CLUES = {"otter": "it floats", "sea lion": "it barks", "cod": "with chips", "eel": "slippery"}


async def add_list(server):
    typed = "".join(f"\n{word} - {clue}" for word, clue in CLUES.items())
    receipt = await server.say(f"!misfortune lists add sea{typed}", server.mod)
    assert "`!misfortune night sea`" in receipt


async def test_rounds_share_a_scoreboard_that_anyone_can_join_across_restarts(server):
    assert "Round 1 of 3" in await server.say("!misfortune night 3")
    await server.corner(server.alice)
    assert "Reveal" not in buttons(server.last)
    await server.restart()
    await server.wait(TO_NAME)
    assert "the next begins" in text(server.last)
    assert "That round is over" in await server.say("!misfortune guess e")
    await server.wait(INTERVAL)
    assert "Round 2 of 3" in text(server.last) and "**1.** alice" in text(server.last)

    await server.name_it(server.bob)
    await server.restart()
    await server.press("Next round", server.mod)
    night = await server.match()
    assert night.round == 3
    await server.name_it(server.bob)

    night = await server.services.open_games.get(night.id)
    assert "bob wins the night" in text(server.last)
    assert await server.services.games.earned(night.id) == night.standings
    assert list(night.standings) == [server.bob.id, server.alice.id]
    await server.press("Another night")
    assert "Round 1 of 3" in text(server.last)
    assert f"Review of {night.rounds[0].word.upper()}" in await server.say("!misfortune review 1")


async def test_a_teachers_list_deals_each_entry_once_with_its_clue(server):
    await add_list(server)
    assert "Round 1 of 4" in await server.say("!misfortune night sea")
    dealt = []
    for _ in CLUES:
        dealt.append(word := (await server.match()).game.headword.spelling)
        assert f"Clue: {CLUES[word]}" in text(server.last)
        assert "not the word" in await server.say(word[::-1].replace(" ", ""))
        await server.say(word.title(), server.bob)
        await server.restart()
        await server.wait(INTERVAL)
    assert sorted(dealt) == sorted(CLUES)
    assert "bob · **130** points" in text(server.last) and "this night only" in text(server.last)
    assert "bob · **0** points · 1 win" in await server.say("!misfortune top")


async def test_short_nights_go_through_a_list_and_leave_none_of_its_clues_behind(server):
    await add_list(server)
    dealt = set()
    for _ in range(2):
        await server.say("!misfortune night 2 sea")
        for _ in range(2):
            dealt.add(word := (await server.match()).game.headword.spelling)
            await server.say(word)
            await server.wait(INTERVAL)
    assert dealt == set(CLUES)

    await server.say("!misfortune lists remove sea", server.mod)
    await server.env.advance_time(30)
    rows = await server.services.database.rows(select(tables.games.c.opening))
    assert [row.opening for row in rows] == [{}, {}]


async def test_a_stopped_night_has_no_winner_and_keeps_its_points(server):
    await server.say("!misfortune night 2")
    await server.name_it(server.alice)
    night = await server.match()
    assert "Only the player who started" in told(await server.press("Stop", server.bob))
    await server.press("Stop")
    assert "stopped in round 1" in text(server.last)
    total = night.standings[server.alice.id]
    assert f"**{total}** points · 0 wins" in await server.say("!misfortune top")


async def test_an_idle_night_makes_way(server):
    await server.say("!misfortune night")
    assert "Round 1 of 5" in await server.say("!misfortune 5", server.bob)
    await server.wait(PAUSE_AFTER)
    assert "Wheel of Misfortune" in await server.say("!misfortune 5", server.bob)


@pytest.mark.parametrize(
    ("command", "answer"),
    [("night 99", "1 to 50 rounds"), ("night fish", "one list (easy"), ("hint", "no hints")],
)
async def test_refusals_say_what_to_do(server, command, answer):
    await server.say("!misfortune night 1" if command == "hint" else "hello")
    assert answer in await server.say(f"!misfortune {command}")


@pytest.mark.parametrize(
    "typed", ["easy 2", "two rounds, easy", "spanish 2 easy", "2 easy en inglés"]
)
async def test_its_terms_come_in_any_order(server, typed):
    assert "Round 1 of 2" in await server.say(f"!misfortune night {typed}")
    night = await server.match()
    assert (night.start.list_name, night.language.code == "es") == ("easy", "spanish" in typed)


@pytest.mark.parametrize(("house", "ranked"), [(House.PERFECT, True), (House.FAIR, False)])
async def test_it_has_the_servers_house_and_spare_lives(server, house, ranked):
    await server.services.settings.change(server.guild.id, house=house, spare_lives=0)
    await server.say("!misfortune night 1")
    night = await server.match()
    assert (night.game.opening.house, night.ranked) == (house, ranked)
    assert night.game.fits(night.game.word)
    assert night.game.lives == (night.game.opening.par.high + 1 if ranked else 8)
