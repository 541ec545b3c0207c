"""Discord misbehaves, or a server changes under a game."""

import asyncio

import pytest

from misfortune_data import ROOT
from tests.faults.stage import GRID, LONG_GAME, board, outage, replies, solutions, told
from tests.standin.api import THINKING
from tests.standin.payloads import BOT_ROLE, message
from tests.standin.process import until
from tests.standin.world import Fault

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_an_event_delivered_twice_counts_once(live):
    channel = live.world.channel()
    channel.announce("MESSAGE_CREATE", channel.say(LONG_GAME))
    await until(lambda: board(channel))

    channel.announce("MESSAGE_CREATE", channel.say("q"))
    channel.dispatch("INTERACTION_CREATE", channel.press(board(channel).message, "J").event)
    channel.dispatch("INTERACTION_CREATE", channel.slash("guess", word="x").event)
    channel.say("z")

    assert await live.settled(channel, 4) == "qjxz"
    assert board(channel).turns == 4
    assert not replies(channel)


async def test_guesses_made_while_the_gateway_is_down_are_played_on_resuming(live):
    channel, gateway = await live.game(), live.world.gateway
    identifies = gateway.identifies
    channel.say("q")
    gateway.drop()
    channel.say("j")
    channel.say("x")

    assert await live.settled(channel, 3) == "qjx"
    assert (gateway.resumes, gateway.identifies) == (1, identifies)


@pytest.mark.parametrize("how", [429, 500, 503, "drop", "garble"])
async def test_a_failed_call_loses_no_board_and_doubles_none(live, how):
    async def play(method, after):
        channel = await live.game()
        fault = channel.fail(Fault(method, how, after))
        channel.bury()
        channel.say("q")
        await live.settled(channel, 1)
        channel.press(board(channel).message, "J")

        assert await live.settled(channel, 2) == "qj"
        assert fault.struck
        assert not replies(channel)

    methods = ("POST", "PATCH", "DELETE")
    await asyncio.gather(*(play(method, after) for method in methods for after in (False, True)))


async def test_a_reply_whose_answer_is_lost_is_not_posted_twice(live):
    channel = live.world.channel()
    channel.fail(Fault("POST", "drop", after=True))
    channel.say("!misfortune board")

    await until(lambda: ("POST", 200) in channel.calls)
    assert len(told(channel, "no game here")) == 1


@pytest.mark.parametrize("how", [429, 500, 503, "drop"])
async def test_a_grid_is_solved_once_though_its_download_and_its_reply_fail(live, how):
    channel = live.world.channel()
    faults = [channel.fail(Fault("GET", how)), channel.fail(Fault("POST", how, after=True))]
    channel.say("!bestword", files=GRID)

    await until(lambda: ("POST", 200) in channel.calls and channel.shown)
    assert (solutions(channel), len(channel.shown)) == (1, 1)
    assert all(fault.struck for fault in faults)


async def test_the_board_catches_up_by_itself_after_an_outage(live):
    channel = await live.game()
    channel.faults = outage()
    channel.bury()
    channel.say("q")
    await live.saved(channel, 1)

    assert await live.settled(channel, 1) == "q"
    assert not replies(channel)  # the move counted, so there is nothing to try again


async def test_a_board_deleted_before_the_bot_heard_of_it_is_posted_again(live):
    channel = await live.game()
    retry = Fault("POST", "hold")
    channel.faults = [*outage(), retry]
    channel.bury()
    channel.say("q")
    channel.say("j")
    await until(lambda: retry.struck)
    channel.remove(int(board(channel).message["id"]))
    retry.release.set()

    assert await live.settled(channel, 2) == "qj"


@pytest.mark.parametrize("typed", [True, False])
async def test_a_deleted_board_comes_back_with_the_next_guess(live, typed):
    channel = await live.game()
    deleted = board(channel).message
    channel.remove(int(deleted["id"]))
    channel.say("q") if typed else channel.press(deleted, "Q")

    assert await live.settled(channel, 1) == "q"


@pytest.mark.parametrize("thread", [False, True])
async def test_a_game_ends_with_its_channel_or_thread(live, thread):
    parent = live.world.channel() if thread else None
    channel = await live.game(live.world.channel(parent=parent))
    channel.bury()
    slow = channel.fail(Fault("POST", "hold"))
    channel.say("q")
    await until(lambda: slow.struck)
    channel.delete()
    slow.release.set()

    async def given_up():
        row = await live.row(board(channel).game_id)
        return row.ended_at and row.drawn == row.turns

    await until(given_up)
    assert [move.act for move in await live.moves(board(channel).game_id)] == ["guess", "stop"]


async def test_a_board_that_discord_will_not_edit_is_not_asked_for_again(live):
    channel = await live.game(live.world.channel(parent=live.world.channel()))
    channel.archived = True
    channel.press(board(channel).message, "Q")

    async def given_up():
        return (await live.row(board(channel).game_id)).drawn == 1

    await until(given_up)
    assert channel.calls.count(("PATCH", 400)) == 1
    channel.say("j")
    assert await live.settled(channel, 2) == "qj"


@pytest.mark.parametrize(
    ("flag", "name", "player"),
    [
        ("send_messages", "Send Messages", 3001),
        ("send_messages_in_threads", "Send Messages in Threads", 3002),
    ],
)
async def test_a_missing_permission_is_named_and_costs_no_life(live, flag, name, player):
    parent = live.world.channel()
    channel = await live.game(live.world.channel(parent=parent) if "thread" in flag else parent)
    parent.deny(flag)

    channel.say("q", player)
    await until(lambda: told(live.world.dm(player), f"missing {name} in"))
    channel.press(board(channel).message, "X")
    await until(lambda: told(channel, f"missing {name} in"))

    parent.deny()
    channel.say("j")
    assert await live.settled(channel, 1) == "j"


async def test_a_permission_lost_while_a_board_is_on_its_way_loses_no_move(live):
    channel = await live.game()
    channel.bury()
    slow = channel.fail(Fault("POST", "hold"))
    channel.say("q", 3003)
    await until(lambda: slow.struck)
    channel.deny("send_messages")
    await live.game()  # by when the bot has heard of the change
    slow.release.set()
    await until(lambda: told(live.world.dm(3003), "missing Send Messages"))

    channel.deny()
    channel.say("j")
    assert await live.settled(channel, 2) == "qj"


async def test_a_grid_needs_the_permission_to_attach_files(live):
    channel = live.world.channel()
    channel.deny("attach_files")
    channel.say("!bestword", files=GRID)

    await until(lambda: told(channel, "missing Attach Files"))


async def test_a_mention_of_the_bots_role_is_a_mention_of_the_bot(live):
    channel = await live.game(command=f"<@&{BOT_ROLE}> 5 26")
    channel.say(f"<@&{BOT_ROLE}> q")
    assert await live.settled(channel, 1) == "q"


async def test_a_private_thread_gets_its_advice_and_is_not_held_by_a_game_no_one_saw(live):
    thread = live.world.channel(parent=live.world.channel(), private=True)
    thread.slash("play", length=5)
    await until(lambda: told(thread, "Mention me here"))

    thread.private = False
    thread.dispatch("THREAD_CREATE", thread.json())
    await live.game(thread)
    assert not told(thread, "already running")


async def test_a_form_outlives_its_board(live):
    channel = await live.game()
    first = board(channel).message
    press = channel.press(first, "Word")
    await until(lambda: press.answer)
    channel.bury()
    channel.say("q")
    await live.settled(channel, 1)
    assert int(first["id"]) not in channel.messages

    form = channel.submit(first, press.answer["data"]["custom_id"], "j")
    assert await live.settled(channel, 2) == "qj"
    assert form.answer["type"] == THINKING


async def test_a_forwarded_file_is_solved(live):
    channel = live.world.channel()
    original = message(1, 1, 1) | {"attachments": [channel.attach(*file) for file in GRID.items()]}
    forward = channel.say("", message_snapshots=[{"message": original}])
    channel.use_app("Solve this grid", forward)
    await until(lambda: solutions(channel))


@pytest.mark.pictures
async def test_a_linked_picture_comes_only_from_discords_copy(live):
    channel, link = live.world.channel(), f"{live.world.url}/elsewhere.jpg"
    copy = channel.attach("photo.jpg", (ROOT / "examples/photo.jpg").read_bytes())["url"]
    embed = {"type": "image", "url": link, "thumbnail": {"url": link, "proxy_url": copy}}
    channel.say(f"!bestword {link}", embeds=[embed])
    await until(lambda: told(channel, "jinx"))


async def test_any_other_refusal_is_named(live):
    channel = await live.game(live.world.channel(parent=live.world.channel()))
    channel.archived = True
    channel.press(board(channel).message, "Q")
    await until(lambda: told(channel, "Discord refused my reply: Thread is archived"))
