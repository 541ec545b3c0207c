"""Many servers' recaps at one hour, with Discord failing some of them."""

import signal
import time

from sqlalchemy import insert

from misfortune.games.days import day_of
from misfortune_bot.storage.tables import games, guilds
from tests.faults.stage import outage, told
from tests.standin.process import until
from tests.standin.world import ALICE, Fault


async def due_in(stage, count, at=0):
    """Returns channels, each in a server of its own whose recap is due and names a player."""
    await stage.database.open()
    channels = [stage.world.channel(number) for number in range(1, count + 1)]
    won = {"kind": "daily", "list_name": "common", "opening": {}, "turns": 0, "drawn": 0}
    won |= {"won": True, "misses": 2, "word": "", "zone": "UTC", "streak_before": 3}
    won |= {"day": day_of(time.time(), "UTC") - 1, "started_at": 0, "ended_at": 0}
    for number, channel in enumerate(channels):
        settings = {"daily_channel": channel.id, "daily_hour": 0}
        where = {"guild_id": channel.guild_id, "channel_id": channel.id}
        await stage.database.write(
            insert(guilds).values(id=channel.guild_id, settings=settings, announce_at=at),
            insert(games).values(id=number, starter_id=ALICE + number, **where, **won),
        )
    return channels


def recaps(channel):
    return told(channel, "Yesterday's word")


async def test_an_unanswered_post_holds_up_no_other_and_none_shows_a_bare_mention(stage):
    stuck, *others = await due_in(stage, 70)
    held = stuck.fail(Fault("POST", "hold"))
    await stage.start()
    await until(lambda: all(map(recaps, others)))
    texts = [text for channel in others for text in recaps(channel)]
    assert len(texts) == len(others) and not any("<@" in text for text in texts)
    # The gateway is asked only so often, and these were due with no time to prepare.
    assert 40 < sum("2 misses: " in text for text in texts) < len(texts)
    assert all("Best here, with 2 misses" in text for text in texts)
    held.release.set()
    await until(lambda: recaps(stuck))


async def test_a_stop_during_the_tries_at_a_post_neither_loses_nor_repeats_it(stage):
    lost, unconfirmed = await due_in(stage, 2)
    faults = [lost.fail(Fault("POST", 503)) for _ in outage()]
    faults += map(unconfirmed.fail, outage())
    bot = await stage.start()
    await until(lambda: faults[0].struck and faults[-2].struck)
    assert await bot.end(signal.SIGTERM) == 0 and not recaps(lost)

    await stage.start("a_minute_later")
    await until(lambda: recaps(lost))

    async def noted():
        return all(row.announced_day for row in await stage.database.rows(guilds.select()))

    await until(noted)
    assert len(recaps(lost)) == len(unconfirmed.messages) == 1
