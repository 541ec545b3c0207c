"""A simulated server with the real bot in it, and ways to read what it posts."""

import asyncio
from itertools import cycle

import discord

from misfortune.budget import Budget
from misfortune.games import classic
from misfortune_bot import clock
from misfortune_bot.app import Bot
from misfortune_bot.bundled import solver_for
from misfortune_bot.cogs.upkeep.cog import SWEEP_SECONDS


def parts(message):
    """Every component of a message, nested ones included."""
    message = getattr(message, "message", message)  # an interaction's response holds one
    return list(discord.ui.LayoutView.from_message(message).walk_children())


def text(message):
    return "\n".join(p.content for p in parts(message) if isinstance(p, discord.ui.TextDisplay))


def buttons(message):
    return {p.label: p for p in parts(message) if isinstance(p, discord.ui.Button)}


def menus(message):
    return [p for p in parts(message) if isinstance(p, discord.ui.Select)]


def told(result):
    """The last thing that the bot said in answer to a press or a slash command."""
    return text(result.followups[-1] if result.followups else result.response)


def best_letter(game):
    return solver_for(game.lexicon).best_letter(game.words, Budget()).letter


def game_of(match):
    return (match.round if match.kind == "night" else match).game


class Server:
    """Alice and Bob are members; Mod has Manage Server and Manage Messages."""

    def __init__(self, env, monkeypatch):
        self.env, self._monkeypatch = env, monkeypatch
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.alice = self.guild.add_member(env.create_user("alice"))
        self.bob = self.guild.add_member(env.create_user("bob"))
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        role = self.guild.create_role("mods", permissions=powers)
        self.mod = self.guild.add_member(env.create_user("mod"), roles=[role])

    @property
    def services(self):
        return self.env.bot.services

    def posts(self, channel=None):
        """The bot's public messages."""
        return [m for m in (channel or self.channel).history() if m.author == self.env.bot.user]

    @property
    def last(self):
        return self.posts()[-1]

    async def say(self, content, who=None, **options):
        """Types a message, and returns the text of the bot's last post."""
        await (who or self.alice).send(self.channel, content, **options)
        return text(self.last) if self.posts() else ""

    async def press(self, label, who=None, on=None):
        return await (who or self.alice).click(on or self.last, label=label)

    async def match(self, channel=None):
        sessions = self.services.open_games
        return await sessions.get(sessions.channels[(channel or self.channel).id])

    async def corner(self, *players):
        """The players take turns to type the solver's letter, until one word is left."""
        game = game_of(await self.match())
        turns = cycle(players or [self.alice])
        while not game.cornered:
            await next(turns).send(self.channel, best_letter(game))
            before, game = game, game_of(await self.match())
            assert game != before, text(self.last)
        return game

    async def name_it(self, player):
        """The player corners the house and, unless that uncovered the word, names it."""
        self._monkeypatch.setattr(classic, "AFTER_TWO_MISSES", 0)  # They play alone.
        if not (game := await self.corner(player)).over:
            await player.send(self.channel, game.word)

    async def corner_privately(self, player, board, game_id):
        """The player presses the solver's letter on their own board, until one word is left."""
        while True:
            match = await self.services.open_games.get(game_id)
            game = match.sides[player.id] if match.kind == "duel" else match.game
            if game.cornered:
                return game
            await player.click(board, label=best_letter(game).upper())

    async def restart(self, config=None, **options):
        old = self.services
        await self.env.restart_bot(Bot(config or old.config, **options))
        await old.close()

    async def chore(self, cog, loop):
        """Has a chore come round at once, and waits for all that it sets going."""
        feature = self.env.bot.get_cog(cog)
        await getattr(feature, loop)()
        await asyncio.gather(*feature.chores.values())

    async def wait(self, seconds, then=SWEEP_SECONDS):
        """Jumps the bot's clock, then lets its chores come round."""
        before = clock.now
        self._monkeypatch.setattr(clock, "now", lambda: before() + seconds)
        await self.env.advance_time(then)
