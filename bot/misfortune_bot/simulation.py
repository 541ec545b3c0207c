"""The server that the demo plays in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from importlib.resources import files
from itertools import count
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from misfortune_bot import clock
from misfortune_bot.app import Bot
from misfortune_bot.config import Config, Shards
from misfortune_bot.views import cards
from misfortune_bot.views.text import lines
from misfortune_bot.workers import JOB_SECONDS

WELCOME = lines(
    "**🎡 Welcome to Misfortune**",
    "Type `!misfortune 5` to play, then type letters. `!misfortune help` shows the rest.",
    "Above is a solved upload. Here, your own files go in through `/bestword`.",
    "-# This is the real bot in a simulated server. “Viewing as” switches between two players.",
)


async def simulate(port: int | None, announce: Callable[[str], None]) -> None:
    with TemporaryDirectory() as folder:
        bot = Bot(Config(database_url=f"sqlite:///{folder}/demo.db", shards=Shards()))
        env = simcord.Env(bot, settle_timeout=JOB_SECONDS + 10, check_errors=False)
        env.backend.bot_user.name = env.backend.bot_user.global_name = "Misfortune"
        _set_clock(env)
        await env.start()
        try:
            with env.time_context():
                async with await _furnish(env, bot, port) as preview:
                    announce(preview.url)
                    ticking = asyncio.create_task(_tick(env, bot, preview))
                    await preview.wait_closed()
                    ticking.cancel()
        finally:
            await env.shutdown()
            await bot.services.close()


async def _furnish(env: simcord.Env, bot: Bot, port: int | None) -> Preview:
    guild = env.create_guild("Misfortune demo")
    channel = guild.create_text_channel("games")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    you = guild.add_member(env.create_user("you"), roles=[managers])
    friend = guild.add_member(env.create_user("friend"))
    examples = files("misfortune_data") / "examples"
    uploads = [(name, (examples / name).read_bytes()) for name in ("grid.txt", "words.txt")]
    await friend.send(channel, "!bestword", attachments=uploads)
    welcome = cards.Card(WELCOME, colour=cards.PLAYING)
    await bot.get_partial_messageable(channel.id).send(view=welcome)
    return env.preview(channel, viewers=[you, friend], layout="channel", port=port)


async def _tick(env: simcord.Env, bot: Bot, preview: Preview) -> None:
    """The simulated clock stands still unless it is moved, and a hunt would never end."""
    for second in count():
        await asyncio.sleep(1)
        _set_clock(env)
        # The page cannot act while the bot's timers run, so they run only when needed.
        with suppress(simcord.SetupError):  # the page got there first
            if await bot.services.games.waiting(Shards(), clock.now()):
                await preview.refresh()
            elif second % 60 == 0:
                await env.settle()


def _set_clock(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
