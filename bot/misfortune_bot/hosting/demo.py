"""The server that the demo plays in.

simcord is made for tests. Its clock stands still, a page's action waits for all work that the bot
has begun, and an action that meets any other operation locks the page for good. So the bot's own
loops run outside simcord's sight, and nothing here holds simcord while the page could act.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import closing
from contextvars import ContextVar
from datetime import UTC, datetime
from importlib.resources import files
from importlib.util import find_spec
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from misfortune_bot.app import Bot
from misfortune_bot.config import Config, Shards
from misfortune_bot.feature import Feature
from misfortune_bot.workers import JOB_SECONDS

WELCOME = """**🎡 Welcome to Misfortune**
Type `!misfortune` to play, then type letters. `!misfortune help` shows the rest.
Above is a solved upload. Here, your own photos and files go in through `/bestword`.
-# This is the real bot in a simulated server. “Viewing as” switches between two players."""
NO_PICTURES = "\n-# The `pictures` extra is not installed here, so type your grids."
TICK_SECONDS = 0.25
ACTION_SECONDS = 6 * JOB_SECONDS  # more than any request takes, with its tries and downloads
REFRESH_STEPS = 20  # it takes three or so when the bot is at rest

_in_own_loop = ContextVar("in_own_loop", default=False)


async def simulate(port: int | None, announce: Callable[[str], None]) -> None:
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/demo.db"
        bot = Bot(Config(database_url=url, shards=Shards(), calls_per_second=math.inf))
        env = simcord.Env(bot, settle_timeout=ACTION_SECONDS, check_errors=False)
        env.backend.bot_user.name = env.backend.bot_user.global_name = "Misfortune"
        _set_clock(env)
        await env.start()
        try:
            with env.time_context():
                await _take_over_loops(env, bot)
                async with await _make_server(env, bot, port) as preview:
                    announce(preview.url)
                    ticking = asyncio.create_task(_tick(env, preview))
                    await preview.wait_closed()
                    ticking.cancel()
        finally:
            for name in list(bot.cogs):
                await bot.remove_cog(name)  # which ends its loops
            await env.shutdown()
            await bot.services.close()


async def _take_over_loops(env: simcord.Env, bot: Bot) -> None:
    """Starts the bot's loops again as our own, which run in real time and delay no action."""
    loops = [loop for cog in bot.cogs.values() if isinstance(cog, Feature) for loop in cog.loops()]
    for loop in loops:
        loop.cancel()
    await env.settle()
    before = _in_own_loop.set(True)
    for loop in loops:
        loop.start()
    _in_own_loop.reset(before)


async def _make_server(env: simcord.Env, bot: Bot, port: int | None) -> Preview:
    guild = env.create_guild("Misfortune demo")
    channel = guild.create_text_channel("games")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    host = guild.add_member(env.create_user("host"), roles=[managers])
    friend = guild.add_member(env.create_user("friend"))
    examples = files("misfortune_data") / "examples"
    names = ["photo.jpg"] if find_spec("rapidocr") else ["grid.txt", "words.txt"]
    uploads = [(name, (examples / name).read_bytes()) for name in names]
    await friend.send(channel, "!bestword", attachments=uploads)
    await bot.get_partial_messageable(channel.id).send(WELCOME + NO_PICTURES * (len(names) > 1))
    await env.settle()
    return env.preview(channel, viewers=[host, friend], layout="channel", port=port)


async def _tick(env: simcord.Env, preview: Preview) -> None:
    """Moves the clock, and shows what a loop has posted, such as the end of a hunt."""
    # Only then, since the page's next action is refused until it has caught up with a refresh.
    unshown = False

    def notice(*_event: object) -> None:
        nonlocal unshown
        unshown |= _in_own_loop.get()

    env.backend.subscribers.append(notice)
    while True:
        await asyncio.sleep(TICK_SECONDS)
        _set_clock(env)
        preview.capture_time = env.now()  # The page counts down from this.
        if unshown and _refresh_at_once(preview):
            unshown = False


def _refresh_at_once(preview: Preview) -> bool:
    """Refreshes the page with no pause in which it could act, or gives up if that needs a wait."""
    with closing(preview.refresh().__await__()) as steps:
        try:
            for _ in range(REFRESH_STEPS):
                if next(steps) is not None:  # None is `sleep(0)`; anything else is a real wait
                    break
        except StopIteration:
            return True
        except simcord.SetupError:  # an action is under way
            pass
    return False


def _set_clock(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
