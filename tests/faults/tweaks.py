"""Changes made inside a bot under test, for faults that cannot be caused from outside it."""

import os
import time
from pathlib import Path

from misfortune.hangman import houses
from misfortune_bot import bundled
from misfortune_bot.jobs import games, lists
from misfortune_data.words import tiers

_real_answer = games.answer


def brisk():
    """Every bot under test pauses less between its tries and its rounds."""
    from misfortune_bot import delivery
    from misfortune_bot.cogs.lists import Listing
    from misfortune_bot.cogs.upkeep import Upkeep

    delivery.RETRY_AFTER = tuple(pause / 10 for pause in delivery.RETRY_AFTER)
    for loop in (Upkeep.sweep, Listing.settle):
        loop.change_interval(seconds=0.5)


def impatient():
    """Gives up on the database sooner."""
    from misfortune_bot.storage import database

    database.WAIT_SECONDS = 1


def other_words():
    """A release in which every word with an E has left the lists."""
    bundled.tiers = lambda name: [[w for w in tier if "e" not in w] for tier in tiers(name)]


def endless_par():
    lists.par = endless


def endless(*_):
    Path("searching").touch()
    time.sleep(120)


def wayward_solver():
    games.answer, houses.PERFECT_SECONDS = wayward_answer, 0.3


def wayward_answer(game, guess, budget):
    """Q ignores its budget, X kills any worker that takes it, and Z kills only the first."""
    if guess == "q":
        time.sleep(120)
    if guess == "x" or (guess == "z" and not Path("died").exists()):
        Path("died").touch()
        os._exit(1)
    return _real_answer(game, guess, budget)


def own_pid(_budget):
    return os.getpid()
