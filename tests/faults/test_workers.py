import asyncio
import multiprocessing
import os
from contextlib import ExitStack
from signal import SIGCONT, SIGKILL, SIGSTOP

from misfortune_bot import workers
from misfortune_bot.workers import Asker, Workers, asker
from tests.faults.stage import GRID, replies, solutions, told
from tests.faults.tweaks import own_pid
from tests.refusals import refused
from tests.standin.process import until

PERFECT = "!misfortune 3 26 perfect"
BOB, HOG = 2001, 2002


async def test_a_worker_that_dies_or_overruns_is_replaced(stage):
    bot = await stage.start("wayward_solver")
    channel = await stage.game(command=PERFECT)

    channel.say("z")  # kills one worker, so another answers
    assert await stage.settled(channel, 1) == "z"

    for pid in bot.workers():
        os.kill(pid, SIGKILL)  # while it is idle
    channel.say("j")
    assert await stage.settled(channel, 2) == "zj"
    assert not replies(channel)

    channel.say("x")  # kills every worker
    await until(lambda: told(channel, "broke off"))

    channel.say("q")  # never finishes
    await until(lambda: told(channel, "took too long"))
    await until(lambda: not bot.workers())

    channel.say("v")
    assert await stage.settled(channel, 3) == "zjv"


async def test_one_users_uploads_cannot_starve_the_others(stage):
    bot = await stage.start()
    hogs, bobs = stage.world.channel(), stage.world.channel()
    bobs.say("!bestword", BOB, GRID)
    await until(lambda: solutions(bobs))
    [worker] = bot.workers()
    os.kill(worker, SIGSTOP)  # so that its next job takes as long as the test likes
    downloads = stage.world.downloads

    for _ in range(40):
        hogs.say("!bestword", HOG, GRID)
    await until(lambda: len(told(hogs, "one job at a time")) == 39)
    await until(lambda: stage.world.downloads > downloads)
    game = await stage.game(command=PERFECT)
    game.say("e", HOG)
    assert await stage.settled(game, 1) == "e"
    bobs.say("!bestword", BOB, GRID)
    await until(lambda: solutions(bobs) == 2)

    assert (solutions(hogs), stage.world.downloads) == (0, downloads + 2)
    os.kill(worker, SIGCONT)
    await until(lambda: solutions(hogs))


async def test_an_idle_worker_retires_and_the_next_job_gets_another(monkeypatch):
    def pid():
        return lane.run(own_pid, 60)

    lane = workers.Lane(1, niceness=0)
    first = await pid()
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0)
    assert await pid() == first

    await until(lambda: first not in [child.pid for child in multiprocessing.active_children()])
    assert await pid() != first
    lane.close()


async def test_a_member_holds_one_worker_wherever_they_ask():
    lane, working = workers.Lane(3, niceness=0), []

    async def work(*_):
        working.append(asker.get())
        await asyncio.sleep(0)
        assert working == [asker.get()]
        working.clear()

    async def job(server):
        asker.set(Asker(server, BOB))
        await lane.run(None, 1)

    lane._try = work
    await asyncio.gather(job(1), job(2))


def test_the_uploads_that_wait_are_limited_in_all():
    pool = Workers()
    with ExitStack() as waiting, refused("very busy"):
        for member in range(1, 9):
            asker.set(Asker(member, member))
            waiting.enter_context(pool.admit(member))
            pool.make_room(20 << 20)
    assert member == 7
    with pool.admit(member):
        pool.make_room(20 << 20)
