"""Guesses typed, pressed or commanded; `board`; `stop`."""

from functools import partial

import discord
from discord import app_commands

from misfortune.games.match import Attempt, Decision, Match
from misfortune.games.settings import ReplyTo
from misfortune.hangman.game import GameOver
from misfortune_bot.chat.cards import Card, Form, button, field, rows
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.typed import as_guess
from misfortune_bot.cogs.guessing.presses import ASK_TO_STOP, GUESS, STOP, WORD
from misfortune_bot.feature import Feature, answer, command
from misfortune_bot.locales import N_, _
from misfortune_bot.sessions.loop import if_showable
from misfortune_bot.storage.database import StorageError

MAX_GUESS = 1000  # characters in the form, which is room for a list of words
# A board in a channel may be replaced while its form is open, so the answer is a new message.
SENT_WORD = Press[int]("sent word", Ack.PRIVATE)


class GuessingCog(Feature):
    async def hear(self, message: discord.Message) -> None:
        games, channel_id = self.services.open_games, message.channel.id
        game_id = games.channels.get(channel_id)
        if (game_id or channel_id in games.just_ended) and message.content:
            await answer(self.services, message, Ack.PRIVATE, partial(self._chat, game_id, message))

    async def _chat(self, game_id: int | None, message: discord.Message, request: Request) -> None:
        games, loop, text = self.services.open_games, self.services.loop, as_guess(message.content)
        heeded = False

        def rule(match: Match, attempt: Attempt) -> Decision:
            nonlocal heeded
            heeded = attempt.settings.heeds(self._reply_to(message))
            return match.overhear(attempt, text) if heeded else None

        try:
            if game_id:
                moved = await loop.play(request, game_id, partial(if_showable, request, rule))
                if heeded:
                    await loop.reply(request, await games.get(game_id), text, overheard=True)
                if moved:
                    return
        except StorageError:
            if game_id and self._looks_like_a_guess(game_id, text):  # Mere chat gets no reply.
                raise
        ended = games.ended_in(message.channel.id)
        if ended and ended.is_new(message.id) and ended.hears(text):
            settings = await self.services.settings.get(request.place.guild_id)
            heeded = settings.heeds(self._reply_to(message))
            if heeded and games.just_ended.pop(message.channel.id, 0):  # One reply tells everyone.
                raise GameOver

    def _looks_like_a_guess(self, game_id: int, text: str) -> bool:
        """Tells as well as it can without the database."""
        last_known = self.services.open_games.session(game_id).match
        return last_known.hears(text) if last_known else sum(map(str.isalpha, text)) == 1

    def _reply_to(self, message: discord.Message) -> ReplyTo:
        if message.reference is None:
            return ReplyTo.NOBODY
        # A board may be replaced, and deleted, while the reply to it is being typed.
        target = message.reference.resolved
        if not isinstance(target, discord.Message) or target.author == self.bot.user:
            return ReplyTo.BOT
        return ReplyTo.NOBODY if target.author == message.author else ReplyTo.SOMEONE_ELSE

    @command(N_("Guess a letter or the whole word"), usage="e")
    @app_commands.describe(word=N_("A letter, or the whole word"))
    async def guess(self, request: Request, *, word: str) -> None:
        loop, place = self.services.loop, request.place
        ended = self.services.open_games.ended_in(place.channel_id)
        await loop.guess(request, ended.id if ended else loop.running(place), as_guess(word))

    @SENT_WORD.handler
    @GUESS.handler
    async def pressed_guess(self, request: Request, game_id: int, letter: str = "") -> None:
        """Takes a letter's button, a menu of letters, or the form for a word."""
        text = request.fields.get("word") or "".join(request.values) or letter
        await self.services.loop.guess(request, game_id, text)

    @WORD.handler
    async def ask_for_word(self, request: Request, game_id: int) -> None:
        box = field("word", _("Word"), max_length=MAX_GUESS)
        on_answer = request.on_private_message or (request.message and request.message.webhook_id)
        press = GUESS(game_id, "") if on_answer else SENT_WORD(game_id)
        await request.ask(Form(_("Send a word"), press, box))

    @command(N_("Post the board again, and wake a paused game"))
    async def board(self, request: Request) -> None:
        await self.services.loop.wake(request)

    @command(N_("End the game and show the word"))
    async def stop(self, request: Request) -> None:
        await self.ask_to_stop(request, self.services.loop.running(request.place))

    @ASK_TO_STOP.handler
    async def ask_to_stop(self, request: Request, game_id: int) -> None:
        match = await self.services.open_games.get(game_id)
        if not (asking := self.services.boards.presenters[type(match)].stop_question):
            await self.pressed_stop(request, game_id)
            return
        if match.over:
            raise GameOver
        match.stop(await self.services.loop.attempt(request, match))  # This may refuse them.
        question, label = map(_, asking)
        sure = button(label, STOP(game_id), discord.ButtonStyle.danger)
        await request.reply(Card(question, *rows([sure])))

    @STOP.handler
    async def pressed_stop(self, request: Request, game_id: int) -> None:
        await self.services.loop.play(request, game_id, lambda match, attempt: match.stop(attempt))
        match = await self.services.open_games.get(game_id)
        if request.on_private_message and match.shared and match.has_channel:
            await request.update(Card(_("The game was stopped.")))  # in place of the question
