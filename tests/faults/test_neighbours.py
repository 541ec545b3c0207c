"""No server can spoil it for another. `benchmarks/neighbours.py` has the same runs, with times."""

import asyncio
import os
from signal import SIGCONT, SIGSTOP, SIGTERM

from misfortune_bot.workers import MAX_JOBS_A_SERVER, Asker, Lane, asker
from tests.faults.stage import GRID, RARE_FIRST, board, solutions, told
from tests.standin.process import until
from tests.standin.world import Rate

SLOW_GRID = {"grid.txt": b"9 9\n" + b"aaaaaaaaa\n" * 9, "words.txt": b"a" * 14 + b"b"}


async def test_calls_keep_within_the_global_limit_and_boards_merge(stage):
    stage.world.global_rate = Rate(50, 1)
    await stage.start()
    channels = await asyncio.gather(*(stage.game(stage.world.channel(n)) for n in range(1, 81)))
    for letter in RARE_FIRST[:10]:
        for channel in channels:
            channel.say(letter)

    for channel in channels:
        assert await stage.settled(channel, 10) == RARE_FIRST[:10]
    assert stage.world.global_refusals <= 20
    methods = [method for channel in channels for method, _ in channel.calls]
    assert len(methods) < 10 * len(channels)
    assert methods.count("DELETE") < len(channels) / 2  # Buried boards were edited, to save calls.


async def test_a_busy_channel_takes_turns_with_the_others(stage):
    stage.world.global_rate = Rate(10, 1)
    await stage.start()
    noisy = stage.world.channel()
    for _ in range(100):
        noisy.say("!misfortune help")
    await until(lambda: noisy.shown)

    await stage.game()
    assert len(noisy.shown) < 80


async def test_a_guess_in_a_quiet_channel_takes_little_more_than_one_call(stage):
    await stage.start()
    channel = await stage.game()
    channel.calls.clear()
    for turn, letter in enumerate(RARE_FIRST, 1):
        channel.say(letter)
        await stage.settled(channel, turn)
    assert len(channel.calls) <= 1.4 * len(RARE_FIRST)


async def test_one_servers_slow_grids_leave_a_worker_and_all_are_answered_at_shutdown(stage):
    flooded, other = stage.world.channel(1), stage.world.channel(2)
    bot = await stage.start("hasty")
    for member in range(2001, 2017):
        flooded.say("!bestword boggle", member, SLOW_GRID)
    await until(lambda: len(told(flooded, "from this server")) == 16 - MAX_JOBS_A_SERVER)
    await until(lambda: len(bot.workers()) == 2)
    for worker in bot.workers():
        os.kill(worker, SIGSTOP)  # so that they stay busy however long the test takes

    other.say("!bestword", files=GRID)
    await until(lambda: solutions(other))
    other.say("!misfortune hunt")
    await until(lambda: len(other.shown) == 2)

    for worker in bot.workers():
        os.kill(worker, SIGCONT)
    assert await bot.end(SIGTERM) == 0
    assert len(told(flooded, "I am restarting")) == MAX_JOBS_A_SERVER


async def test_one_members_searches_hold_one_worker(stage):
    hogs = [stage.world.channel(1) for _ in range(5)]
    bot = await stage.start("stalling_solver")
    for channel in hogs:
        await stage.game(channel, "!misfortune 3 26 perfect")
        channel.say("q")
    await until(bot.workers)

    other = await stage.game(stage.world.channel(2), "!misfortune 3 26 perfect")
    other.say("e", 2001)
    assert await stage.settled(other, 1) == "e"
    assert len(bot.workers()) == 2 and not any(board(channel).turns for channel in hogs)


async def test_servers_are_served_in_turn_and_one_who_gives_up_loses_only_their_place():
    lane, served = Lane(1, niceness=0), []

    async def work(*_):
        served.append(asker.get().member)
        await asyncio.sleep(0)

    async def job(server, member):
        asker.set(Asker(server, member))
        await lane.run(None, 1)

    lane._try = work
    queue = [(1, 11), (1, 12), (1, 13), (1, 14), (2, 21), (2, 22), (3, 31)]
    tasks = [asyncio.create_task(job(*who)) for who in queue]
    await asyncio.sleep(0)
    tasks[2].cancel()
    await asyncio.wait(tasks)
    assert served == [11, 21, 31, 12, 22, 14]
