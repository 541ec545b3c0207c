"""The database is locked, full or away."""

import resource
import sqlite3
from contextlib import closing

from tests.faults.proxy import Proxy
from tests.faults.stage import board, replies, staged, told
from tests.standin.process import until
from tests.standin.world import Fault

TROUBLE = "could not reach my database"


def connection(stage):
    return closing(
        sqlite3.connect(stage.folder / "misfortune.db", timeout=60, isolation_level=None)
    )


async def test_a_brief_lock_only_delays_a_guess(stage):
    await stage.start()
    channel = await stage.game()
    with connection(stage) as other:
        other.execute("BEGIN IMMEDIATE")
        press = channel.press(board(channel).message, "Q")
        await until(lambda: press.acknowledged_after)
        channel.say("!misfortune help")
        await until(lambda: replies(channel))
        assert board(channel).turns == 0

    assert await stage.settled(channel, 1) == "q"
    assert not told(channel, TROUBLE)


async def test_under_a_long_lock_a_guess_is_refused_but_a_shown_one_stands(stage):
    bot = await stage.start("impatient")
    refused, shown = await stage.game(), await stage.game()
    shown.bury()
    slow = shown.fail(Fault("POST", "hold"))
    shown.say("q")
    await until(lambda: slow.struck)
    with connection(stage) as other:
        other.execute("BEGIN IMMEDIATE")
        slow.release.set()
        await bot.logs(f"game {board(shown).game_id}")
        refused.say("q")
        await until(lambda: told(refused, TROUBLE))

    refused.say("j")
    assert await stage.settled(refused, 1) == "j"
    assert await stage.settled(shown, 1) == "q"
    assert not replies(shown)


async def test_a_full_disk_refuses_guesses_and_games_until_there_is_room(stage):
    bot = await stage.start(PYTHONDONTWRITEBYTECODE="1")  # it could be cut short, and then kept
    channel, empty = await stage.game(), stage.world.channel()
    roomy = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    # No file may pass 16 KiB, which leaves room for the log and none for the database.
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (16 << 10, roomy[1]))
    channel.say("q")
    empty.say("!misfortune 5")
    await until(lambda: told(channel, TROUBLE) and told(empty, TROUBLE))
    assert (board(channel).turns, board(empty)) == (0, None)

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, roomy)
    channel.say("j")
    assert await stage.settled(channel, 1) == "j"
    await stage.game(empty)


async def test_postgres_goes_away_and_comes_back(tmp_path, postgres_url):
    async with Proxy(postgres_url) as proxy, staged(tmp_path, postgres_url) as stage:
        await stage.start(MISFORTUNE_DATABASE_URL=proxy.url)
        channel = await stage.game()
        proxy.go_away()
        channel.say("q")
        await until(lambda: told(channel, TROUBLE))
        channel.say("lol")  # chat, which gets no reply
        channel.say("z")
        await until(lambda: len(told(channel, TROUBLE)) >= 2)

        proxy.away = False
        channel.say("j")
        assert await stage.settled(channel, 1) == "j"

        proxy.go_away()  # a restart between two guesses, which no one should notice
        proxy.away = False
        channel.say("x")
        assert await stage.settled(channel, 2) == "jx"
        assert len(replies(channel)) == 2


async def test_postgres_falls_silent_at_a_commit(tmp_path, postgres_url):
    async with Proxy(postgres_url) as proxy, staged(tmp_path, postgres_url) as stage:
        await stage.start("impatient", MISFORTUNE_DATABASE_URL=proxy.url)
        for arrives, letters in (True, "qj"), (False, "j"):
            channel = await stage.game()
            proxy.doomed, proxy.commit_arrives = int(channel.say("q")["id"]), arrives
            await until(lambda channel=channel: told(channel, TROUBLE))

            channel.say("j")
            assert await stage.settled(channel, len(letters)) == letters
