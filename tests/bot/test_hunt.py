from misfortune.games.hunt import HUNT_SECONDS
from misfortune.vocab.language import ENGLISH
from tests.bot.server import buttons, text, told

points = ENGLISH.points


async def begin(server):
    await server.alice.slash(server.channel, "misfortune hunt")
    hunt = (await server.match()).puzzle
    return hunt, sorted(hunt.words.split(), key=points)


async def test_the_first_to_find_a_word_takes_it_and_chat_is_left_alone(server):
    hunt, words = await begin(server)
    assert " ".join(hunt.grid.rows[0]).upper() in text(server.last)
    plain = await server.last.attachments[0].read()
    await server.say(words[-1].title(), server.bob)
    for chat in ("zzzz", "e", f"is {words[0]} in it"):
        await server.say(chat)
        assert server.channel.last_message.content == chat
    await server.restart()
    await server.say(words[0])
    assert len(server.posts()) == 1
    await server.say("thanks, that was fun")

    await server.wait(HUNT_SECONDS)

    ending = text(server.channel.last_message)
    assert "bob wins the hunt" in ending and "No one found: " in ending
    assert f"**1.** {server.bob.name} · **{points(words[-1])}** points\n" in ending
    assert f"**2.** {server.alice.name} · **{points(words[0])}** points" in ending
    assert f"for {points(words[-1])} points" in ending and "Hunt again" in buttons(server.last)
    assert await server.last.attachments[0].read() != plain
    assert "1 game, 1 win" in await server.say("!misfortune stats", server.bob)
    assert f"bob · **{points(words[-1])}** points" in await server.say("!misfortune top")


async def test_every_word_of_a_line_that_counts_is_answered(server):
    _, words = await begin(server)
    await server.say(words[0])
    assert f"Found already: {words[0].upper()}" in await server.say(words[0], server.bob)
    reply = await server.say(" ".join([*words[:80], "zzzz"]), server.bob)
    assert all(f" {word.upper()} +{points(word)}" in reply for word in words[1:80])
    assert reply.endswith(f"Found already: {words[0].upper()}\nNot in the grid: ZZZZ")


async def test_without_message_content_words_go_in_through_a_form(server):
    await server.restart(reads_chat=False)
    _, words = await begin(server)

    async def send(word):
        return await server.alice.submit_modal(await server.press("Send words"), {"word": word})

    assert "Yours" in told(await send(words[0]))
    assert "Type" not in text(server.last) and f"alice found **{words[0].upper()}**" in text(
        server.last
    )
    assert "Found already" in told(await send(words[0]))
    assert "Not in the grid" in told(await send("zzzz"))
    first, second = told(await send(f"{words[0]}, {words[1]}")).splitlines()
    assert "Yours" in first and "Found already" in second

    await server.wait(HUNT_SECONDS)
    assert "the hunt is over" in told(
        await server.alice.slash(server.channel, "misfortune guess", word=words[2])
    )


async def test_a_hunt_that_is_stopped_does_not_count(server):
    _, words = await begin(server)
    await server.say(words[0] + ",")
    assert server.alice.name in await server.say("!misfortune stop")
    assert "No games yet" in await server.say("!misfortune top")
