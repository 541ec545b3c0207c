import re

from misfortune.games.daily import day_of
from misfortune.games.match import DAY, HOUR
from misfortune.vocab.language import ENGLISH
from misfortune_bot import clock
from tests.bot.server import buttons, text, told


async def open_daily(server, player, channel=None):
    board = (await player.slash(channel or server.channel, "misfortune daily")).response
    return board, await server.services.dailies.game_of(player.id, day_of(clock.now()), ENGLISH)


async def win_daily(server, player):
    board, game_id = await open_daily(server, player)
    game = await server.corner_privately(player, board, game_id)
    await player.click(board, label="Reveal")
    return board, game


async def test_a_typed_command_opens_a_private_board_from_a_button(server):
    assert "one try" in await server.say("!misfortune daily")
    board = (await server.press("Play today's")).response
    assert board.ephemeral and "played for you" in text(board) and "Hint" not in buttons(board)
    await server.say("e")
    assert text(board) == told(await server.press("Play today's"))
    assert len(server.posts()) == 1


async def test_everyone_gets_the_same_answers_and_a_line_that_spoils_nothing(server):
    await server.restart(reads_chat=False)
    _, first = await win_daily(server, server.alice)
    board, second = await win_daily(server, server.bob)
    assert first.answers == second.answers and re.search(r"\+\d+ points", text(board))
    assert "2 of 2 cornered" in text(board) and server.alice.name in text(board)

    await server.bob.click(board, label="Share")
    line = r"bob: Misfortune 2026-01-01 [🟩🟥]+ level par · streak 1"
    assert re.fullmatch(line, text(server.last))
    assert (await server.bob.click(board, label="Review")).response.ephemeral
    assert "1 game, 1 win" in told(await server.bob.slash(server.channel, "misfortune stats"))
    assert "**2.**" in told(await server.bob.slash(server.channel, "misfortune top"))


async def test_one_try_across_servers_and_restarts(server):
    board, _ = await open_daily(server, server.alice)
    untried = next(k for k, key in buttons(board).items() if not key.disabled)
    await server.alice.click(board, label=untried)
    await server.restart()

    other = server.env.create_guild()
    again, _ = await open_daily(
        server, other.add_member(server.alice.user), other.create_text_channel("games")
    )
    assert text(again) == text(board) and buttons(again)[untried].disabled


async def test_a_new_day_brings_a_new_position_and_a_streak_needs_every_day(server):
    _, first = await win_daily(server, server.alice)
    await server.wait(DAY)
    board, second = await win_daily(server, server.alice)
    assert first.opening != second.opening and "streak 2" in text(board)

    await server.wait(DAY)
    unfinished, _ = await open_daily(server, server.alice)
    await server.wait(DAY + HOUR)
    await server.alice.submit_modal(
        await server.alice.click(unfinished, label="Word"), {"word": "x"}
    )
    assert "lost · streak 0" in text(unfinished)
    assert "streak 1" in text((await win_daily(server, server.alice))[0])
    assert not server.posts()


async def test_it_is_announced_once_a_day_even_across_a_restart(server):
    news = server.guild.create_text_channel("news")
    await server.say("!misfortune settings", server.mod)
    await server.mod.select(server.last, ["2"], custom_id="set:daily_hour")
    await server.mod.select(server.last, [news], custom_id="set:daily_channel")

    async def announcements(after):
        await server.wait(after)
        await server.restart()
        await server.env.advance_time(30)
        return len(server.posts(news))

    assert [await announcements(n * HOUR) for n in (1, 1, 1, 22, 1)] == [0, 1, 1, 1, 2]
    assert "2 January" in text(news.last_message)
    await server.services.settings.change(server.guild.id, channels=(server.channel.id,))
    assert "played for you" in told(await server.press("Play today's", on=news.last_message))


async def test_a_cornered_daily_counts_at_once_and_is_shared_once(server):
    board, game_id = await open_daily(server, server.alice)
    await server.corner_privately(server.alice, board, game_id)
    assert "1 game, 1 win" in await server.say("!misfortune stats")
    await server.alice.click(board, label="Reveal")
    assert "1 game, 1 win" in await server.say("!misfortune stats")

    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "permission" in told(await server.alice.click(board, label="Share"))
    await server.alice.click(board, label="Share")
    await server.restart()
    assert "have shared this one" in told(await server.alice.click(board, label="Share"))
    assert sum("streak 1" in text(post) for post in server.posts()) == 1


async def test_an_unfinished_daily_is_reached_in_its_grace_hour_and_can_be_given_up(server):
    await open_daily(server, server.alice)
    await server.wait(DAY + HOUR / 2)
    board, todays = await open_daily(server, server.alice)
    assert "1 January" in text(board) and todays is None

    question = (await server.alice.click(board, label="Give up")).response
    await server.alice.click(question, label="Give up")
    assert "was stopped" in text(question)
    assert "2 January" in text((await open_daily(server, server.alice))[0])
