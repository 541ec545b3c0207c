"""`!misfortune 5`: starting a hangman."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import MisfortuneError
from misfortune.games.match import NO_GUILD, Kind, Match
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.prose import listed
from misfortune.words.letters import fold
from misfortune_bot.cogs.feature import Context, choices, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.request import Request


@dataclass
class Wish:
    """The game that was asked for. What is left out is chosen for the player."""

    length: int | None = None
    lives: int | None = None
    house: House | None = None
    list_name: str | None = None

    @classmethod
    def parse(cls, text: str, lists: Collection[str]) -> "Wish":
        wish = cls()
        words = fold(text).replace(",", " ").split()
        for word in words[1:] if words[:1] == ["play"] else words:
            number = word.isdecimal() and len(word) < 10
            if number and wish.length is None:
                wish.length = int(word)
            elif number and wish.lives is None:
                wish.lives = int(word)
            elif word in list(House) and wish.house is None:
                wish.house = House(word)
            elif word in lists and wish.list_name is None:
                wish.list_name = word
            else:
                raise MisfortuneError(
                    f"I cannot place “{word[:30]}”. A game takes a length, then lives, "
                    f"a house ({listed(House, 'or')}) and a list ({listed(lists, 'or')}). "
                    "For the other commands, ask for help."
                )
        return wish


class Starting(GameFeature):
    @commands.hybrid_group(case_insensitive=True, extras={"top": True})  # type: ignore[arg-type]
    async def misfortune(self, ctx: Context, *, words: str = "") -> None:
        """Wheel of Misfortune: hangman against a house that cheats"""
        async with self.answering(ctx) as request:
            lists = await self.services.library.names(request.guild_id)
            if fold(words) not in (*lists, *House, "play") and await self._hears(request, words):
                await ctx.invoke(self.misfortune.all_commands["guess"], word=words)
                return
            await self._play(request, Wish.parse(words, lists))

    async def _hears(self, request: Request, words: str) -> bool:
        """`@Misfortune cool` is a guess where `cool` alone would be one."""
        game_id = self.services.sessions.channels.get(request.channel.id)
        return game_id is not None and (await self.services.sessions.get(game_id)).hears(words)

    @misfortune.app_command.command()
    @app_commands.rename(list_name="list")
    @app_commands.describe(
        length="Letters in the word",
        lives="Misses that lose the game. By default, a fair number for its par",
        house="largest cheats, perfect cheats perfectly, fair picks a word",
        list_name="Where the words come from",
    )
    async def play(
        self,
        interaction: discord.Interaction,
        length: int | None = None,
        lives: app_commands.Range[int, 1, houses.MAX_LIVES] | None = None,
        house: Literal["largest", "perfect", "fair"] | None = None,
        list_name: str | None = None,
    ) -> None:
        """Start a game here"""
        async with self.answering(interaction) as request:
            await self._play(
                request, Wish(length, lives, House(house) if house else None, list_name)
            )

    @play.autocomplete("list_name")
    async def complete(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return choices(await self.services.library.names(interaction.guild_id or NO_GUILD), typed)

    @on_press("again")
    async def again(self, request: Request, game_id: str) -> None:
        match: Match[Game] = await self.services.sessions.get(int(game_id))
        game = match.game
        wish = Wish(game.lexicon.length, None, game.opening.house, match.list_name)
        await self._play(request, replace(wish, lives=houses.chosen_lives(game.opening)))

    async def _play(self, request: Request, wish: Wish) -> None:
        services, guild_id = self.services, request.guild_id
        settings = await services.guilds.settings(guild_id)
        list_name = fold(wish.list_name or settings.list_name)
        lexicon, par = await services.library.take(guild_id, list_name, wish.length)
        recent = await services.games.recent_words(guild_id, lexicon.length) if guild_id else []
        house, spare = wish.house or settings.house, settings.spare_lives
        game = houses.deal(lexicon, house, wish.lives, par, Random(), spare=spare, recent=recent)
        await self.start(request, Kind.CLASSIC, list_name, game)
