import re
from contextlib import ExitStack

import discord

from misfortune_bot.workers import MAX_JOBS, Asker, asker
from tests.bot.server import buttons, menus, parts, text, told


async def test_a_hint_asks_first_and_unranks_the_game(server):
    await server.say("!misfortune 9")
    board = server.last
    assert "no one earns points" in told(await server.press("Hint"))
    assert not (await server.match()).game.hints

    await server.press("Hint anyway")

    assert re.match(r"Try \*\*[A-Z]\*\*\. [A-Z] is in", text(server.last))
    assert server.posts()[0].id == board.id and "no points: alice took a hint" in text(
        server.posts()[0]
    )
    assert "Try **" in await server.say("!misfortune hint")


async def test_a_review_tells_each_move_and_has_a_chart_with_alt_text(server):
    assert "No hangman has been" in await server.say("!misfortune review")
    await server.say("!misfortune 10 2 perfect")
    await server.say("q")
    await server.say("z")
    await server.press("Review")

    review = server.last
    assert re.search(
        r"1\. Missed with Q: [\d,]+ words left\. The letter \w was safer", text(review)
    )
    (gallery,) = (part for part in parts(review) if isinstance(part, discord.ui.MediaGallery))
    assert "words left after each guess: Q " in gallery.items[0].description
    assert (await review.attachments[0].read()).startswith(b"\x89PNG")
    assert await server.say("!misfortune review") == text(review)


async def test_define(server):
    assert "*noun:*" in await server.say("!misfortune define Locksmith?")
    assert "no meaning" in await server.say("!misfortune define @everyone")


async def answer_for(server, word):
    letter = (await server.match()).asking
    if places := [str(n) for n, each in enumerate(word) if each == letter]:
        await server.alice.select(server.last, places, custom_id=menus(server.last)[0].custom_id)
    else:
        await server.press(f"No {letter.upper()}")


async def test_in_reverse_the_bot_finds_the_players_word_across_a_restart(server):
    await server.say("!misfortune reverse 12")
    letter = (await server.match()).asking.upper()
    assert "Only the player" in told(await server.press(f"No {letter}", server.bob))
    await answer_for(server, "thunderstorm")
    await server.restart()
    while "Done" not in buttons(server.last):
        await answer_for(server, "thunderstorm")
    await server.press("Done")
    assert "T H U N D E R S T O R M" in text(server.last)
    assert list(buttons(server.last)) == ["Spin the wheel"]


async def test_an_answer_that_fits_no_word_is_named_and_can_be_taken_back(server):
    start = await server.say("!misfortune reverse 12")
    await answer_for(server, "thunderstorm")
    letter, before = (await server.match()).asking, text(server.last)
    (where,) = menus(server.last)
    await server.alice.select(
        server.last, [o.value for o in where.options], custom_id=where.custom_id
    )
    assert f"Your answer “{letter.upper()} at " in text(server.last)

    await server.press("Take back")
    assert text(server.last) == before
    await server.press("Take back")
    assert text(server.last) == start


async def test_help_fits_a_phone_and_names_every_command(server):
    front = await server.say("!misfortune help")
    assert re.findall("`(.+?)`", front) == ["!misfortune", "!misfortune 5", "!bestword"]
    assert len(front) < 300
    pages = [told(await server.press(topic)) for topic in buttons(server.last)]
    for command in server.env.bot.get_command("misfortune").commands:
        named = rf"`(!misfortune )?{command.name}\b"
        assert (
            command.hidden or command.name == "help" or re.search(named, "".join([front, *pages]))
        ), command.name


async def test_heavy_work_is_refused_once_the_queue_is_full_but_moves_go_on(server):
    await server.say("!misfortune 10 perfect")
    with ExitStack() as queue:
        for user_id in range(MAX_JOBS):
            asker.set(Asker(server=user_id))
            queue.enter_context(server.services.workers.admit(user_id))
        assert "very busy" in await server.say("!misfortune hunt")
        assert "guessed **Q**" in await server.say("q")
