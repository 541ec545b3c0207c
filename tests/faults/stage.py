"""The stand-in, a database and real bot processes, and ways to check that they agree."""

import re
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import select

from misfortune_bot.chat.delivery import RETRY_AFTER
from misfortune_bot.storage.database import Database
from misfortune_bot.storage.tables import games, moves
from tests.standin import payloads
from tests.standin.api import standin
from tests.standin.process import Process, until
from tests.standin.world import Fault

LONG_GAME = "!misfortune 5 26"
GRID = {"grid.txt": b"2 4\nquiz\nxcat\n"}
RARE_FIRST = "qjxzvwkfybhgmpudclnt"  # twenty letters that cannot end that game


@dataclass
class Board:
    """A board as a player would read it, and the number of turns that it claims to show."""

    message: dict
    game_id: int
    turns: int
    pattern: str
    missed: list[str]
    over: bool

    @classmethod
    def read(cls, message):
        parts, text = list(payloads.components(message)), payloads.text(message)
        if not parts or parts[0]["id"] <= 1000:
            return None
        presses = " ".join(part.get("custom_id", "") for part in parts)
        missed = re.findall(r"Missed: \*\*(.*)\*\*", text) + re.findall("no cost: (.*)", text)
        return cls(
            message,
            game_id=int(re.search(r":(\d+)", presses)[1]),
            turns=parts[0]["id"] - 1001,
            pattern=re.search(r"`(.+?)`", text)[1].replace(" ", "").lower(),
            missed=" ".join(missed).lower().replace(",", "").split(),
            over="again:" in presses,
        )

    def is_true_to(self, played):
        """Worked out from the stored answers alone, with no help from the bot's own code."""
        guesses = [move for move in played[: self.turns] if move.act == "guess"]
        places = range(len(self.pattern))
        found = {n: move.guess for move in guesses for n in places if move.shown >> n & 1}
        misses = [move.guess for move in guesses if not move.shown]
        hidden = [self.pattern[n] for n in places if n not in found]
        return (  # An ending leaves out the misses that cost nothing.
            self.turns <= len(played)
            and self.missed == (misses[: len(self.missed)] if self.over else misses)
            and all(self.pattern[n] == letter for n, letter in found.items())
            and all((letter == "_") != self.over for letter in hidden)
        )


def boards(messages):
    return list(filter(None, map(Board.read, messages)))


def board(channel):
    """The board that was drawn last."""
    return next(filter(None, map(Board.read, reversed(channel.shown))), None)


def replies(channel):
    """All that the bot has said apart from boards."""
    return [text for m in channel.shown if not Board.read(m) and (text := payloads.text(m))]


def solutions(channel):
    """The replies that carry the `best_` file for `GRID`."""
    names = [file["filename"] for message in channel.shown for file in message["attachments"]]
    return names.count("best_grid.txt")


def told(channel, words):
    return [reply for reply in replies(channel) if words in reply]


def outage():
    """Outlasts the bot's tries at one post, of which the first gets through unknown to it."""
    return [Fault("POST", 503, after=True), *(Fault("POST", 503) for _ in RETRY_AFTER)]


class Stage:
    def __init__(self, world, folder, database_url, processes):
        self.world, self.folder = world, folder
        self.database_url = database_url
        self.database = Database(database_url)
        self.bots = []
        self._processes = processes

    def launch(self, *tweaks, **settings):
        defaults = {
            "forked": True,
            "MISFORTUNE_DATABASE_URL": self.database_url,
            "STANDIN_TWEAKS": " ".join(
                f"tests.faults.tweaks:{name}" for name in ("brisk", *tweaks)
            ),
        }
        bot = Process(self.world, self.folder, **defaults | settings)
        self.bots.append(self._processes.enter_context(bot))
        return bot

    async def start(self, *tweaks, **settings):
        return await self.launch(*tweaks, **settings).connected()

    async def game(self, channel=None, command=LONG_GAME):
        """Starts a game, by default in a new channel, and returns the channel."""
        channel = channel or self.world.channel()
        game_id = int(channel.say(command)["id"])
        await until(lambda: board(channel) and board(channel).game_id == game_id)
        await self.settled(channel)
        return channel

    async def row(self, game_id):
        [row] = await self.database.rows(select(games).filter_by(id=game_id))
        return row

    async def moves(self, game_id):
        query = select(moves).filter_by(game_id=game_id).order_by(moves.c.number)
        return await self.database.rows(query)

    async def saved(self, channel, turns):
        """Waits until the channel's game has that many turns in the database."""

        async def enough():
            return len(await self.moves(board(channel).game_id)) >= turns

        await until(enough)

    async def settled(self, channel, turns=0):
        """Waits until that many turns are shown, checks the game, and returns its letters."""

        async def at_rest():
            row = await self.row(board(channel).game_id)
            return turns <= row.turns == row.drawn == board(channel).turns and row

        row = await until(at_rest)
        played = await self.check(channel, row)
        return "".join(move.guess for move in played if move.act == "guess")

    async def check(self, channel, row):
        """No board of the game ever lied, and just one is left, which shows every turn."""
        played = await self.moves(row.id)
        for each in boards(channel.shown):
            assert each.game_id != row.id or each.is_true_to(played), (each, played)
        [last] = [each for each in boards(channel.messages.values()) if each.game_id == row.id]
        assert (int(last.message["id"]), last.turns) == (row.board_id, len(played))
        assert last.over == (row.ended_at is not None)
        assert last.pattern == row.word or not last.over
        return played


@asynccontextmanager
async def staged(folder, database_url):
    async with standin() as world:
        with ExitStack() as processes:
            stage = Stage(world, folder, database_url, processes)
            yield stage
        await stage.database.close()
    for bot in stage.bots:
        print(bot.log)  # pytest shows it if the test has failed
    # The bot turns its own bugs into polite replies, so only its log can fail a test on them.
    assert not [bot for bot in stage.bots if "Traceback" in bot.log]
    assert not world.unknown_calls
