"""Guesses through every kind of fault at once: 1,600, or as many as MISFORTUNE_SOAK says.

The seed fixes each player's choices and the faults. How they interleave is up to the machine.
"""

import asyncio
import math
import os
import random
import sqlite3
import string
from contextlib import closing
from signal import SIGKILL
from typing import NamedTuple

from sqlalchemy import select

from misfortune_bot.storage.tables import games
from tests.faults.stage import board, boards, replies
from tests.standin.process import PATIENCE, until
from tests.standin.world import Fault, Rate

SEED = 1
CHANNELS = GUESSES_EACH = math.isqrt(int(os.environ.get("MISFORTUNE_SOAK", 1600)))
DISASTERS = ["drop", "kill", "lock", "drop", "kill", "lock", "drop", "kill", "drop"]


class Guess(NamedTuple):
    id: int
    game_id: int
    life: int  # which of the bot's processes it was sent to


class Soak:
    def __init__(self, stage):
        self.stage = stage
        self.channels = [stage.world.channel(guild=1 + n % 10) for n in range(CHANNELS)]
        self.sent = {channel: [] for channel in self.channels}
        self.life = 0
        self.running = asyncio.Event()

    async def wreck(self):
        bot = await self.stage.start("unruly")
        self.running.set()
        for number, disaster in enumerate(DISASTERS, 1):
            due = number * CHANNELS * GUESSES_EACH / (len(DISASTERS) + 1)
            await until(lambda due=due: sum(map(len, self.sent.values())) >= due)
            if disaster == "drop":
                self.stage.world.gateway.drop()
            elif disaster == "lock":
                with closing(
                    sqlite3.connect(self.stage.folder / "misfortune.db", timeout=60)
                ) as other:
                    other.execute("BEGIN IMMEDIATE")
                    await asyncio.sleep(0.3)  # the length of the fault
            else:
                self.running.clear()
                await bot.end(SIGKILL)
                bot = await self.stage.start("unruly")
                self.life += 1
                self.running.set()
                for channel in self.channels:
                    channel.changed.set()  # no one need wait for the dead bot's answer

    async def play(self, channel, rng):
        while (left := GUESSES_EACH - len(self.sent[channel])) > 0:
            await self.running.wait()
            if rng.random() < 0.1:
                method = rng.choice(["POST", "PATCH", "DELETE"])
                how = rng.choice([429, 500, 503, "drop", "garble"])
                channel.fail(Fault(method, how, after=rng.random() < 0.5))
            seen = board(channel)
            if seen is None or seen.over:
                channel.say(f"!misfortune {rng.randint(4, 8)} {rng.randint(10, 26)}")
                await self._answer(channel, lambda now, seen=seen: now and now != seen)
                continue
            letters = rng.choices(string.ascii_uppercase, k=min(left, rng.randint(1, 5)))
            for letter in letters:
                self._guess(channel, seen, letter, rng)
            turns = seen.turns + len(letters)
            await self._answer(channel, lambda now, turns=turns: now.over or now.turns >= turns)

    def _guess(self, channel, seen, letter, rng):
        player, twice = rng.randrange(2001, 2021), rng.random() < 0.05
        if rng.random() < 0.3:
            event = channel.press(seen.message, letter, player).event
            if twice:
                channel.dispatch("INTERACTION_CREATE", event)
        else:
            event = channel.say(letter, player)
            if twice:
                channel.announce("MESSAGE_CREATE", event)
        self.sent[channel].append(Guess(int(event["id"]), seen.game_id, self.life))

    async def _answer(self, channel, is_answer):
        life = self.life
        async with asyncio.timeout(PATIENCE):
            while life == self.life and not is_answer(board(channel)):
                await channel.next_change()


async def test_the_database_and_the_boards_agree_after_a_soak(stage):
    stage.world.rate = Rate(5, 1)
    soak = Soak(stage)
    async with asyncio.TaskGroup() as group:
        group.create_task(soak.wreck())
        for number, channel in enumerate(soak.channels):
            group.create_task(soak.play(channel, random.Random(f"{SEED} {number}")))

    async def all_drawn():
        return not await stage.database.rows(select(games).where(games.c.drawn < games.c.turns))

    await until(all_drawn)
    counted = 0
    for channel, sent in soak.sent.items():
        rows = await stage.database.rows(select(games).filter_by(channel_id=channel.id))
        assert {row.id for row in rows} == {each.game_id for each in boards(channel.shown)}
        assert all("already running" in each or "is over" in each for each in replies(channel))
        for row in rows:
            played = await stage.check(channel, row)
            letters = [move.guess for move in played if move.act == "guess"]
            assert len(letters) == len(set(letters))
            events = [move.event_id for move in played]
            assert len(events) == len(set(events))
            guessed = [move.event_id for move in played if move.guess]
            assert guessed == sorted(guessed)
            guesses = [guess for guess in sent if guess.game_id == row.id]
            counted += sum(guess.id in events for guess in guesses)
            # A cornered game makes way for the next, and then its last move has no event.
            following = min((other.id for other in rows if other.id > row.id), default=math.inf)
            for lost in (guess for guess in guesses if guess.id not in events):
                too_late = row.ended_at and lost.id > (events[-1] or following)
                later = [guess.id for guess in guesses if guess.life == lost.life and guess > lost]
                cut_off_by_a_kill = lost.life < soak.life and not set(later) & set(events)
                assert too_late or cut_off_by_a_kill
    assert sum(map(len, soak.sent.values())) == CHANNELS * GUESSES_EACH
    assert counted > 0.6 * CHANNELS * GUESSES_EACH
