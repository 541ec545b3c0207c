"""The server that the demo plays in."""

from collections.abc import Callable
from importlib.resources import files
from tempfile import TemporaryDirectory

import discord
import simcord

from misfortune_bot.app import Bot
from misfortune_bot.config import Config, Shards
from misfortune_bot.views import cards
from misfortune_bot.workers import JOB_SECONDS

WELCOME = cards.lines(
    "**🎡 Welcome to Misfortune**",
    "Type `!misfortune 5` to play, then type letters. `!misfortune help` shows the rest.",
    "Above is a solved upload. Here, your own files go in through `/bestword`.",
    "-# This is the real bot in a simulated server. “Viewing as” switches between two players.",
)


async def simulate(port: int | None, announce: Callable[[str], None]) -> None:
    with TemporaryDirectory() as folder:
        bot = Bot(Config(database_url=f"sqlite:///{folder}/demo.db", shards=Shards()))
        try:
            async with simcord.run(bot, settle_timeout=JOB_SECONDS + 10, check_errors=False) as env:
                await _visit(env, bot, port, announce)
        finally:
            await bot.services.close()


async def _visit(
    env: simcord.Env, bot: Bot, port: int | None, announce: Callable[[str], None]
) -> None:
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
    async with env.preview(channel, viewers=[you, friend], layout="channel", port=port) as preview:
        announce(preview.url)
        await preview.wait_closed()
