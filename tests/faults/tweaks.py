"""Changes made inside a bot under test, for faults that cannot be caused from outside it."""

import os
import time
from functools import partialmethod
from pathlib import Path

from misfortune.games import classic
from misfortune_bot import bundled, workers
from misfortune_bot.cogs.lists import jobs as lists
from misfortune_data.words import tiers

_real_work = workers._work


def brisk():
    """Every bot under test pauses less between its tries and its rounds."""
    from discord.backoff import ExponentialBackoff
    from discord.state import ConnectionState

    from misfortune_bot.chat import delivery
    from misfortune_bot.cogs.lists.cog import ListsCog
    from misfortune_bot.cogs.upkeep.cog import UpkeepCog
    from misfortune_bot.storage import claim

    delivery.RETRY_AFTER = tuple(pause / 10 for pause in delivery.RETRY_AFTER)
    for loop in (UpkeepCog.sweep, ListsCog.settle):
        loop.change_interval(seconds=0.2)
    ExponentialBackoff.delay = lambda _: 0.05
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.2)
    claim.CHECK_SECONDS, claim.TRIES = 0.5, 3
    # On a machine that other tests keep busy, a polite worker would hardly run.
    workers.Worker = lambda _niceness, real=workers.Worker: real(0)


def unruly():
    """Turns no guess away, so that every one can be accounted for."""
    classic.AFTER_TWO_MISSES, classic.FREE_GUESSES_KEPT = 0, 1000


def hasty():
    """Waits less for a job at shutdown, and for a member to be found, and has short hours."""
    import asyncio

    from misfortune_bot.cogs.upkeep.cog import UpkeepCog
    from misfortune_bot.hosting import process

    process.LAST_JOB_SECONDS = 0.5
    UpkeepCog.report.change_interval(seconds=1)
    wait_for = asyncio.wait_for
    asyncio.wait_for = lambda work, timeout: wait_for(work, 0.5 if timeout == 30 else timeout)


def impatient():
    """Gives up on the database sooner."""
    from misfortune_bot.storage import database

    database.WAIT_SECONDS = 1


def other_words():
    """A release in which every word with an E has left the lists."""
    bundled.bundled.cache_clear()
    bundled.tiers = lambda *which: [[w for w in tier if "e" not in w] for tier in tiers(*which)]


def endless_par():
    lists.par = endless


def endless(*_):
    Path("searching").touch()
    time.sleep(120)


def soon_gives_up():
    """Waits a second for Discord's answer, not five."""
    from misfortune_bot.chat import delivery

    delivery.ANSWER_SECONDS = 1


def wayward_solver():
    from misfortune_bot.sessions import loop

    loop.with_solver, classic.PERFECT_SECONDS = wayward_answer, 0.3
    workers.GRACE_SECONDS, workers._work = 1, with_short_grace


def with_short_grace(*job):
    workers.GRACE_SECONDS = 1  # This is the worker's own copy.
    return _real_work(*job)


def wayward_answer(lexicon, find, budget):
    """Q ignores its budget, X kills any worker that takes it, and Z kills only the first."""
    _game, guess, _player = find.args
    if guess == "q":
        time.sleep(120)
    if guess == "x" or (guess == "z" and not Path("died").exists()):
        Path("died").touch()
        os._exit(1)
    return bundled.with_solver(lexicon, find, budget)


def own_pid(_budget):
    return os.getpid()


def stalling_solver():
    """Q stalls its worker, within its budget."""
    from misfortune_bot.sessions import loop

    loop.with_solver, classic.PERFECT_SECONDS = wayward_answer, 100


def own_catalogues():
    """Reads its translations from the folder that it runs in."""
    from misfortune_bot import locales

    locales.ROOT = Path.cwd()
    locales.catalogue.cache_clear()


def days_later():
    """Moves the bot's clock on by the days that DAYS_LATER gives."""
    from misfortune_bot import clock

    now = clock.now
    clock.now = lambda: now() + float(os.environ["DAYS_LATER"]) * 24 * 60 * 60


def a_minute_later():
    from misfortune_bot import clock

    now = clock.now
    clock.now = lambda: now() + 61
