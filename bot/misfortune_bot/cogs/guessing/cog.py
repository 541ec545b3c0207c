"""Guesses typed, pressed or commanded; `board`; `stop`."""

from functools import partial

import discord
from discord import app_commands

from misfortune.games.match import Attempt, Decision, Match
from misfortune.words.letters import MAX_LENGTH, TRAILING
from misfortune_bot.chat.cards import Form, field
from misfortune_bot.chat.position import GUESS, STOP, WORD
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.feature import Feature, answer, command
from misfortune_bot.locales import N_, _
from misfortune_bot.sessions.loop import guessing
from misfortune_bot.storage.database import StorageError


class GuessingCog(Feature):
    async def hear(self, message: discord.Message) -> None:
        game_id, text = self.services.open_games.channels.get(message.channel.id), message.content
        if game_id and 0 < len(text) <= 2 * MAX_LENGTH and " " not in text.strip(TRAILING):
            await answer(self.services, message, Ack.PRIVATE, partial(self._chat, game_id, message))

    async def _chat(self, game_id: int, message: discord.Message, request: Request) -> None:
        text = message.content

        def rule(match: Match, attempt: Attempt) -> Decision:
            if match.hears(text) and attempt.settings.heeds(to_bot=self._is_to_me(message)):
                return guessing(request, text)(match, attempt)
            return None

        try:
            await self.services.loop.play(request, game_id, rule)
        except StorageError:
            if self._looks_like_a_guess(game_id, text):  # Mere chat gets no reply.
                raise

    def _looks_like_a_guess(self, game_id: int, text: str) -> bool:
        """Tells as well as it can without the database."""
        last_known = self.services.open_games.session(game_id).match
        return last_known.hears(text) if last_known else sum(map(str.isalpha, text)) == 1

    def _is_to_me(self, message: discord.Message) -> bool:
        if message.reference is None:
            return False
        # A board may be replaced, and deleted, while the reply to it is being typed.
        target = message.reference.resolved
        return not isinstance(target, discord.Message) or target.author == self.bot.user

    @command(N_("Guess a letter or the whole word"))
    @app_commands.describe(word=N_("A letter, or the whole word"))
    async def guess(self, request: Request, *, word: str) -> None:
        loop = self.services.loop
        await loop.play(request, loop.running(request.place), guessing(request, word))

    @GUESS.handler
    async def pressed_guess(self, request: Request, game_id: int, letter: str = "") -> None:
        """Takes a letter's button, a menu of letters, or the form for a word."""
        text = request.fields.get("word") or "".join(request.values) or letter
        await self.services.loop.play(request, game_id, guessing(request, text))

    @WORD.handler
    async def ask_for_word(self, request: Request, game_id: int) -> None:
        box = field("word", _("Word"), max_length=MAX_LENGTH)
        await request.ask(Form(_("Send a word"), GUESS(game_id, ""), box))

    @command(N_("Post the board again, and wake a paused game"))
    async def board(self, request: Request) -> None:
        await self.services.loop.wake(request)

    @command(N_("End the game and show the word"))
    async def stop(self, request: Request) -> None:
        await self.pressed_stop(request, self.services.loop.running(request.place))

    @STOP.handler
    async def pressed_stop(self, request: Request, game_id: int) -> None:
        await self.services.loop.play(request, game_id, lambda match, attempt: match.stop(attempt))
