"""Playing: guesses typed, pressed or commanded; `board`; `stop`."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.errors import AlreadyTried
from misfortune.games.match import Kind, Match
from misfortune.hangman import houses
from misfortune.moves import Act, Move
from misfortune.words.letters import TRAILING
from misfortune.words.lexicon import MAX_LENGTH
from misfortune_bot import clock
from misfortune_bot.cogs.feature import Context, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.jobs import games as jobs
from misfortune_bot.request import Ack, Request
from misfortune_bot.storage.database import StorageError
from misfortune_bot.views.cards import press
from misfortune_bot.views.position import word_form
from misfortune_bot.workers import JOB_SECONDS


class Guessing(GameFeature):
    @commands.Cog.listener()
    async def on_chat(self, message: discord.Message) -> None:
        game_id, text = self.services.sessions.channels.get(message.channel.id), message.content
        if game_id is None or not 0 < len(text) <= 2 * MAX_LENGTH or " " in text.strip(TRAILING):
            return

        async def decide(match: Match[Any]) -> Move | None:
            settings = await self.services.guilds.settings(match.guild_id)
            if match.hears(text) and (not settings.replies_only or self._is_to_me(message)):
                return await self._answer(request, match, text)
            return None

        async with self.answering(message) as request:
            try:
                if await self.services.sessions.play(game_id, request.id, decide):
                    await self.services.boards.show(game_id, repost=True)
            except StorageError:
                if self._looks_like_a_guess(game_id, text):  # mere chat gets no reply
                    raise

    def _looks_like_a_guess(self, game_id: int, text: str) -> bool:
        """As far as can be told without the database."""
        last_known = self.services.sessions.session(game_id).match
        return last_known.hears(text) if last_known else sum(map(str.isalpha, text)) == 1

    def _is_to_me(self, message: discord.Message) -> bool:
        if message.reference is None:
            return False
        # A board may be replaced, and deleted, while the reply to it is being typed.
        target = message.reference.resolved
        return not isinstance(target, discord.Message) or target.author == self.bot.user

    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(word="A letter, or the whole word")
    async def guess(self, ctx: Context, *, word: str) -> None:
        """Guess a letter or the whole word"""
        async with self.answering(ctx) as request:
            await self._guess(request, self.running(request), word)

    @on_press("guess")
    async def pressed_guess(self, request: Request, game_id: str, letter: str = "") -> None:
        """From a letter's button, a menu of letters, or the form for a word."""
        text = request.fields.get("word") or "".join(request.values) or letter
        await self._guess(request, int(game_id), text)

    @on_press("word", Ack.FORM)
    async def ask_for_word(self, request: Request, game_id: str) -> None:
        await request.ask(word_form("Send a word", press("guess", game_id)))

    async def _guess(self, request: Request, game_id: int, text: str) -> None:
        await self.move(request, game_id, lambda match: self._answer(request, match, text))

    async def _answer(self, request: Request, match: Match[Any], text: str) -> Move:
        if not match.private:
            request.require()
        if match.kind is Kind.HUNT:
            return Move(Act.GUESS, request.user.id, match.game.check(text))
        game = match.hangman_of(request.user.id)
        try:
            guess = game.check(text)
        except AlreadyTried as repeat:
            if match.private:
                raise
            # Said on the board: in a crowd, a reply to each would hold the board up.
            return Move(Act.WAKE, request.user.id, repeat.guess)
        settings = await self.services.guilds.settings(match.guild_id)
        match.check_wait(request.user.id, settings.wait, clock.now())
        if houses.must_search(game, guess):
            job = partial(jobs.answer, game, guess)
            # A daily or a duel must answer everyone alike. Its positions are small enough to.
            seconds = JOB_SECONDS if match.private else houses.PERFECT_SECONDS
            move = await request.slowly(self.services.workers.move(job, seconds))
        else:
            move = houses.answer(game, guess)
        return replace(move, player=request.user.id)

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def board(self, ctx: Context) -> None:
        """Post the board again, and wake a paused game"""
        async with self.answering(ctx) as request:
            await self.wake(request)

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def stop(self, ctx: Context) -> None:
        """End the game and show the word"""
        async with self.answering(ctx) as request:
            await self.pressed_stop(request, self.running(request))

    @on_press("stop")
    async def pressed_stop(self, request: Request, game_id: int | str) -> None:
        async def decide(match: Match[Any]) -> Move:
            return match.stop(request.user.id, moderator=request.permissions.manage_messages)

        await self.move(request, int(game_id), decide)
