import pytest

from tests.faults.stage import RARE_FIRST, board, boards, replies, told
from tests.standin import payloads
from tests.standin.process import until
from tests.standin.world import Fault, Rate

pytestmark = pytest.mark.asyncio(loop_scope="module")
PLAYERS = range(2001, 2021)


async def test_twenty_guesses_in_one_instant_count_once_each_and_in_order(live):
    channel = await live.game()
    first = board(channel).message
    ways = [
        lambda letter, player: channel.say(letter, player),
        lambda letter, player: channel.press(first, letter.upper(), player),
        lambda letter, player: channel.say(f"!misfortune guess {letter}", player),
        lambda letter, player: channel.slash("guess", player, word=letter),
    ]
    for number, (letter, player) in enumerate(zip(RARE_FIRST, PLAYERS, strict=True)):
        ways[number % len(ways)](letter, player)

    assert await live.settled(channel, 20) == RARE_FIRST
    assert [move.player_id for move in await live.moves(board(channel).game_id)] == list(PLAYERS)


async def test_twenty_who_guess_one_letter_lose_one_life(live):
    channel = await live.game()
    for player in PLAYERS:
        channel.say("q", player)

    assert await live.settled(channel, 20) == "q"
    assert not replies(channel)


async def test_twenty_who_start_a_game_get_one(live):
    channel = live.world.channel()
    for player in PLAYERS:
        channel.say("!misfortune 5", player)

    await until(lambda: len(told(channel, "already running")) == 19 and board(channel))
    assert len({each.game_id for each in boards(channel.shown)}) == 1


async def test_one_board_shows_all_that_was_played_while_the_last_was_on_its_way(live):
    channel = await live.game()
    channel.bury()
    slow = channel.fail(Fault("POST", "hold"))
    channel.say(RARE_FIRST[0])
    await until(lambda: slow.struck)
    for letter in RARE_FIRST[1:]:
        channel.say(letter)
    await live.saved(channel, 20)
    slow.release.set()

    assert await live.settled(channel, 20) == RARE_FIRST
    assert [each.turns for each in boards(channel.shown)] == [0, 1, 20]


async def test_under_the_rate_limit_the_board_is_at_most_one_send_behind(live):
    channel = live.world.channel()
    channel.rate = Rate(5, 1.5)
    await live.game(channel)
    sent_before = []
    for turn, letter in enumerate(RARE_FIRST, 1):
        channel.say(letter)
        await live.saved(channel, turn)
        sent_before.append(len(channel.shown))

    assert await live.settled(channel, 20) == RARE_FIRST
    for turn, sent in enumerate(sent_before, 1):
        assert sum(each.turns < turn for each in boards(channel.shown[sent:])) <= 1
    assert 429 not in [status for _, status in channel.calls]


async def test_presses_are_acknowledged_while_the_board_is_held_up(live):
    channel = await live.game()
    first, slow = board(channel).message, channel.fail(Fault("PATCH", "hold"))
    presses = [channel.press(first, letter.upper()) for letter in RARE_FIRST]

    # The stand-in, like Discord, takes no acknowledgement after three seconds.
    await until(lambda: all(press.acknowledged_after for press in presses))
    assert board(channel).turns == 0
    slow.release.set()
    assert await live.settled(channel, 20) == RARE_FIRST


async def test_guesses_after_the_ending_do_nothing(live):
    channel = await live.game(command="!misfortune 5 2")
    first = board(channel)
    for letter in "qjxz":
        channel.say(letter)
    late = channel.press(first.message, "V")

    assert await live.settled(channel, 2) == "qj"
    await until(lambda: late.acknowledged_after)
    await live.game(channel)
    assert len(await live.moves(first.game_id)) == 2
    assert board(channel).turns == 0


async def test_a_press_on_an_old_board_never_plays_in_a_new_game(live):
    channel = await live.game()
    old = board(channel)
    channel.say("!misfortune stop")
    await live.settled(channel, 1)
    await live.game(channel)

    channel.press(old.message, "Q")
    channel.say("j")

    assert await live.settled(channel, 1) == "j"
    assert [move.act for move in await live.moves(old.game_id)] == ["stop"]


async def test_a_guess_sent_before_a_game_began_never_plays_in_it(live):
    channel = live.world.channel()
    delayed = payloads.message(live.world.new_id(), channel.id, PLAYERS[0])
    await live.game(channel)

    channel.announce("MESSAGE_CREATE", delayed | {"content": "q"})
    channel.say("j")

    assert await live.settled(channel, 1) == "j"
