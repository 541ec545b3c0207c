import asyncio
import random
import re
from signal import SIGKILL, SIGTERM

from misfortune.hangman.par import Par
from misfortune.vocab.language import ENGLISH
from misfortune_bot.bundled import bundled
from misfortune_bot.storage.lexicons import Lexicons
from misfortune_bot.storage.lists import Lists
from tests.faults.stage import LONG_GAME, RARE_FIRST, board, replies
from tests.standin import payloads
from tests.standin.process import PATIENCE, until
from tests.standin.world import Fault


async def test_a_kill_at_each_step_of_a_send_leaves_one_true_board(either_stage):
    stage = either_stage
    bot = await stage.start()
    steps = [(method, after) for method in ("POST", "DELETE", "PATCH") for after in (False, True)]
    held = {}
    for method, after in steps * 2:
        channel = await stage.game()
        channel.bury()
        held[channel] = channel.fail(Fault(method, "hold", after))
        channel.press(board(channel).message, "Q") if method == "PATCH" else channel.say("q")
    await until(lambda: all(fault.struck for fault in held.values()))
    await bot.end(SIGKILL)

    await stage.start()
    channels = list(held)
    left_alone, pressed_at_once = channels[: len(steps)], channels[len(steps) :]
    for channel in pressed_at_once:
        channel.press(board(channel).message, "J")
    for channel in left_alone:
        assert await stage.settled(channel, 1) == "q"
    for channel in pressed_at_once:
        assert await stage.settled(channel, 2) == "qj"


async def test_kills_at_random_moments_lose_no_shown_move_and_leave_no_worker(stage):
    rng = random.Random(4)
    bot = await stage.start()
    channels = [await stage.game() for _ in range(8)]
    for first in range(0, 20, 5):
        perfect = await stage.game(command="!misfortune 3 26 perfect")
        perfect.say("e")
        await until(bot.workers)
        before = len(await stage.moves(board(channels[0]).game_id))
        for letter in RARE_FIRST[first : first + 5]:
            for channel in channels:
                channel.say(letter)
        while board(channels[0]).turns <= before:
            await asyncio.wait_for(channels[0].next_change(), PATIENCE)
        await asyncio.sleep(rng.uniform(0, 0.02))  # the moment; nothing waits on it
        await bot.end(SIGKILL)
        await until(lambda bot=bot: not bot.family())
        bot = await stage.start()

    for channel in channels:
        letters = await stage.settled(channel)
        assert letters == "".join(letter for letter in RARE_FIRST if letter in letters)
    assert board(channels[0]).turns >= 4


async def test_sigterm_finishes_what_is_in_flight(stage):
    bot = await stage.start()
    channel = await stage.game(command="!misfortune 3 26 perfect")
    slow = channel.fail(Fault("DELETE", "hold"))
    for letter in "qjx":
        channel.say(letter)
    await until(lambda: slow.struck)

    ending = asyncio.create_task(bot.end(SIGTERM))
    await until(lambda: not stage.world.gateway.connected)
    slow.release.set()

    assert await ending == 0
    assert await stage.settled(channel, 3) == "qjx"
    await until(lambda: not bot.family())


async def test_events_delivered_again_after_a_restart_do_nothing(stage):
    bot = await stage.start()
    channel = stage.world.channel()
    messages = [channel.say(LONG_GAME)]
    await until(lambda: board(channel))
    messages += [channel.say("q"), channel.say("!misfortune stop")]
    await stage.settled(channel, 2)
    messages.append(channel.say(LONG_GAME))
    await until(lambda: not board(channel).over)
    messages.append(channel.say("j"))
    press = channel.press(board(channel).message, "X")
    await stage.settled(channel, 2)
    await bot.end(SIGKILL)

    await stage.start()
    for message in messages[1:]:
        channel.announce("MESSAGE_CREATE", message)
    channel.dispatch("INTERACTION_CREATE", press.event)
    channel.say("z")

    assert await stage.settled(channel, 3) == "jxz"
    assert board(channel).turns == 3
    assert not replies(channel)


async def test_an_open_game_keeps_its_words_in_a_release_with_other_words(stage):
    def words_held(channel):
        return re.search(r"\*\*([\d,]+)\*\* (words|left)", payloads.text(board(channel).message))[1]

    bot = await stage.start()
    old, twin = await stage.game(), await stage.game()
    at_first = words_held(old)
    for channel, letters in (old, "aiou"), (twin, "aioue"):
        for letter in letters:
            channel.say(letter)
        await stage.settled(channel, len(letters))
    await bot.end(SIGTERM)

    await stage.start("other_words")
    old.say("e")

    assert await stage.settled(old, 5) == "aioue"
    assert "e" in board(old).pattern
    assert (board(old).pattern, words_held(old)) == (board(twin).pattern, words_held(twin))
    assert words_held(await stage.game()) != at_first


async def test_sigterm_does_not_wait_for_a_background_search(stage):
    bot = await stage.start("endless_par")
    lexicon = bundled("common", ENGLISH)[5]
    await Lists(stage.database, Lexicons(stage.database)).put(1 << 22, "hard", {lexicon: Par(1, 9)})
    await until((stage.folder / "searching").exists)

    assert await bot.end(SIGTERM) == 0
    assert "Timeout" not in bot.log  # as a worker says when it outlasts its budget
    await until(lambda: not bot.family())
