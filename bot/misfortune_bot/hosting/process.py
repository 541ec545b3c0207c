"""The life of the bot's process: signing in, running, and stopping cleanly."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from misfortune_bot.app import Bot
from misfortune_bot.chat.delivery import FAULTS, describe
from misfortune_bot.chat.place import PERMISSIONS
from misfortune_bot.config import Config, HostError, Shards
from misfortune_bot.storage.address import caveat, parse_address
from misfortune_bot.storage.claim import Claim

FINISHING_SECONDS = 25
LAST_JOB_SECONDS = 15  # of those; the rest is for telling whoever is still waiting
SPARE_SIGN_INS = 10
YOUNG_OBJECTS = 5000
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # of glibc's mallopt
BAD_TOKEN, BAD_SHARD, TOO_FEW_SHARDS = 4004, 4010, 4011  # the gateway's reasons for closing

REFUSED = """Discord refused the token.
At https://discord.com/developers/applications open the application's Bot page and press
Reset Token. Put that in DISCORD_TOKEN: it is not the client secret or the public key."""
WRONG_SHARDS = """Discord refused these shards. It needs one for every 2,500 servers.
Correct MISFORTUNE_SHARDS, or leave it out."""
CLOSINGS = {BAD_TOKEN: REFUSED, BAD_SHARD: WRONG_SHARDS, TOO_FEW_SHARDS: WRONG_SHARDS}
NO_INTENT = (
    "The Message Content intent is off, so typed letters and prefix commands will not work. "
    "To switch it on: https://discord.com/developers/applications, your application, Bot, "
    "Privileged Gateway Intents; then restart. Running with slash commands, buttons and mentions."
)

log = logging.getLogger(__name__)


async def host(config: Config) -> None:
    """Runs the bot until a signal stops it, or another process takes its shards."""
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    address = parse_address(config.database_url)
    log.info("Database: %s", address)
    if warning := caveat(address):
        log.warning(warning)
    async with Claim(address, config.shards or Shards()).held() as keeping:
        keeping.add_done_callback(lambda _: stopping.set())
        with explaining_discord():
            try:
                await _run(Bot(config), config.token, stopping)
            except discord.PrivilegedIntentsRequired:
                log.warning(NO_INTENT)
                await _run(Bot(config, reads_chat=False), config.token, stopping)
        if keeping.done():
            await keeping  # raises how the claim was lost


@contextmanager
def explaining_discord() -> Iterator[None]:
    """Turns Discord's refusal or absence into a message for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise HostError(REFUSED) from None
    except discord.ConnectionClosed as error:
        raise HostError(CLOSINGS.get(error.code, f"Discord hung up: {error}")) from None
    except FAULTS as error:
        reason = describe(error)
        raise HostError(f"Could not reach Discord ({reason}). Check the network.") from None


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def account_link(application_id: int) -> str:
    """Returns the link that adds the app to a person's own account."""
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


async def _run(bot: Bot, token: str, stopping: asyncio.Event) -> None:
    async with bot:
        serving = asyncio.create_task(_serve(bot, token))
        stopped = asyncio.create_task(stopping.wait())
        await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if not serving.cancel():  # This comes first, so that no shard connects again.
            await serving  # raises what ended it
            return
        log.info("Stopping, once what is in flight is done")
        with suppress(TimeoutError):
            await asyncio.wait_for(_wind_down(bot, serving), FINISHING_SECONDS)


async def _wind_down(bot: Bot, serving: asyncio.Task[None]) -> None:
    await asyncio.wait([serving])
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    for name in list(bot.cogs):
        await bot.remove_cog(name)  # which drops its background tasks: the next start takes them up
    with suppress(TimeoutError):
        await asyncio.wait_for(bot.services.until_idle(), LAST_JOB_SECONDS)
    bot.services.workers.close()
    await bot.services.until_idle()


def _tune_memory() -> None:
    # The garbage collector stops the event loop. It can skip all that has been loaded by now,
    # and need not look at a board that is gone again within the second.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    # Left to itself, glibc keeps the memory of each large word list that has passed through.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 512 << 10)
        libc.mallopt(M_TRIM_THRESHOLD, 4 << 20)


async def _serve(bot: Bot, token: str) -> None:
    await bot.login(token)
    assert bot.application_id is not None
    log.info("Invite link: %s", invite_link(bot.application_id))
    if bot.application and bot.application.user_integration_config:
        log.info("Link to add it to an account: %s", account_link(bot.application_id))
    _tune_memory()
    # Discord resets the token of a bot that uses up its sign-ins, as a crash loop would.
    limits = await bot.fetch_session_start_limits()
    if limits.remaining <= SPARE_SIGN_INS + len(bot.shard_ids or ()):
        log.warning("Today's sign-ins are nearly used up; waiting %d s", limits.reset_after / 1000)
        await asyncio.sleep(limits.reset_after / 1000)
    await bot.connect()
