from sqlalchemy import select

from misfortune.games.night import INTERVAL, NAMING_SECONDS
from misfortune_bot.storage import tables
from tests.bot.server import buttons, text, told

CLUES = {"otter": "it floats", "sea lion": "it barks", "believe": "to trust", "eel": "slippery"}


async def add_list(server):
    typed = "".join(f"\n{word} - {clue}" for word, clue in CLUES.items())
    receipt = await server.say(f"!misfortune lists add sea{typed}", server.mod)
    assert "`!misfortune night sea`" in receipt


async def word_in_play(server):
    return (await server.match()).round.game.headword.spelling


async def test_rounds_share_a_scoreboard_that_anyone_can_join_across_restarts(server):
    assert "Round 1 of 2" in await server.say("!misfortune night 2")
    assert "no hints" in await server.say("!misfortune hint")
    await server.corner(server.alice)
    assert "Reveal" not in buttons(server.last)
    await server.restart()
    await server.wait(NAMING_SECONDS)
    assert "the next begins" in text(server.last)
    await server.press("Next round", server.mod)
    assert "Round 2 of 2" in text(server.last) and "**1.** alice" in text(server.last)
    night = await server.match()
    await server.name_it(server.bob)

    night = await server.services.open_games.get(night.id)
    assert "wins the night" in text(server.last)
    assert await server.services.games.earned(night.id) == night.standings
    assert f"Review of {night.games[0].word.upper()}" in await server.say("!misfortune review 1")


async def test_a_class_of_twelve_plays_a_teachers_list(server):
    await add_list(server)
    pupils = [server.guild.add_member(server.env.create_user(f"p{n}")) for n in range(12)]
    assert "Round 1 of 4" in await server.say("!misfortune night sea", server.mod)
    assert len([label for label in buttons(server.last) if len(label) == 1]) == 26
    assert "keeps it" in told(await server.press("How to play"))
    assert "keeps it" in await server.say("!misfortune how to play")
    await server.say("!misfortune board")
    dealt = []
    for number in range(4):
        dealt.append(word := await word_in_play(server))
        assert f"Clue: {CLUES[word]}" in text(server.last)
        wrong, near, right = pupils[3 * number : 3 * number + 3]
        assert "guessed **Z**" in await server.say("z", wrong)
        for _ in range(1 + (word == "believe")):
            assert "Check your spelling" in await server.say(word + word[-1], near)
        await server.say(word.title(), right)
        if number == 1:
            assert " this round)" in text(server.last)
        await server.wait(INTERVAL)

    ending = text(server.last)
    assert sorted(dealt) == sorted(CLUES) and "this night only" in ending
    assert all(f".** {pupil.name} " in ending for pupil in pupils)
    assert "words**\nBELIEVE · 1 miss · 2 misspellings\n" in ending

    await server.press("Spin the wheel")
    game = (await server.match()).game
    assert f"Clue: {CLUES[game.headword.spelling]}" in text(server.last) and game.lives == 8
    assert "Solved with 0 misses" in await server.say(game.word)


async def test_stop_asks_first_and_the_standings_stand(server):
    await add_list(server)
    await server.say("!misfortune night sea")
    await server.say(await word_in_play(server), server.bob)
    assert "Only the player who started" in told(await server.press("Stop", server.bob))
    question = (await server.press("Stop")).response
    assert "for everyone?" in await server.say("!misfortune reveal")
    assert not (await server.match()).over
    await server.press("Stop", on=question)
    assert "bob wins the night" in text(server.last) and "stopped in round 1" in text(server.last)
    assert not buttons(question) and "1 game, 1 win" in await server.say(
        "!misfortune stats", server.bob
    )


async def test_short_nights_go_through_a_list_and_leave_none_of_its_clues_behind(server):
    await add_list(server)
    dealt = set()
    await server.say("!misfortune night 2 sea")
    for number in range(4):
        if number == 2:
            await server.press("Another night")
        dealt.add(word := await word_in_play(server))
        await server.say(word)
        await server.wait(INTERVAL)
    assert dealt == set(CLUES)

    await server.say("!misfortune lists remove sea", server.mod)
    await server.env.advance_time(30)
    rows = await server.services.database.rows(select(tables.games.c.opening))
    assert [row.opening for row in rows] == [{}, {}]


async def test_its_terms_come_in_any_order_and_a_refusal_says_what_to_do(server):
    assert "1 to 50 rounds" in await server.say("!misfortune night 99")
    assert "one list (easy" in await server.say("!misfortune night fish")
    await server.say("!misfortune night spanish, two rounds, easy")
    night = await server.match()
    assert (len(night.games), night.start.list_name, night.language.code) == (2, "easy", "es")
