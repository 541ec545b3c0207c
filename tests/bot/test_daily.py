import re

from misfortune.games.match import DAY, HOUR
from tests.bot.server import buttons, text, told


async def open_daily(server, player, channel=None):
    """Returns the board and, if its game is open, that game's id."""
    board = (await player.slash(channel or server.channel, "misfortune daily")).response
    word = buttons(board).get("Word")
    return board, word and int(word.custom_id.partition(":")[2])


async def win_daily(server, player, channel=None):
    board, game_id = await open_daily(server, player, channel)
    game = await server.corner_privately(player, board, game_id)
    await player.click(board, label="Reveal" if "Reveal" in buttons(board) else "Review")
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
    assert told(await server.bob.slash(server.channel, "misfortune top")).count("**1.**") == 2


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


async def test_a_dm_keeps_the_zone_of_the_last_daily_until_it_is_forgotten(server):
    async def in_dm():
        await server.alice.send_dm("!misfortune daily")
        return text(server.alice.user.dm_channel.last_message)

    await server.services.settings.change(server.guild.id, time_zone="America/Los_Angeles")
    assert "1 January" in await in_dm()
    assert "31 December" in text((await open_daily(server, server.alice))[0])
    assert "31 December" in await in_dm()
    await server.say("!misfortune forget")
    await server.press("Forget me")
    assert "1 January" in await in_dm()


async def test_a_change_of_zone_that_skips_a_date_breaks_no_streak(server):
    await server.wait(23 * HOUR)
    assert "2026-01-01" in text((await win_daily(server, server.alice))[0])
    await server.services.settings.change(server.guild.id, time_zone="Australia/Sydney")
    await server.wait(DAY)
    assert "Daily streak: 1 day" in await server.say("!misfortune stats")
    assert re.search("2026-01-03 .* streak 2", text((await win_daily(server, server.alice))[0]))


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
    board, _ = await open_daily(server, server.alice)
    assert "1 January" in text(board)

    question = (await server.alice.click(board, label="Give up")).response
    await server.alice.click(question, label="Give up")
    assert "was stopped" in text(question)
    assert "2 January" in text((await open_daily(server, server.alice))[0])
