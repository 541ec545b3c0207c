"""`reverse`, and the player's answers."""

from functools import partial
from typing import ClassVar

from discord import app_commands

from misfortune.games.reverse import NotYourWord, Reverse, TooLongToReverse
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune_bot.bundled import with_solver
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.reverse import cards
from misfortune_bot.feature import GameFeature, Playable, command
from misfortune_bot.locales import N_
from misfortune_bot.sessions.loop import start_of

LIST = "full"  # the one most likely to have the player's word


class ReverseCog(GameFeature[Reverse]):
    kind = Reverse
    sentences: ClassVar = {
        TooLongToReverse: N_("Think of a word of at most {limit} letters."),
        NotYourWord: N_("Only the player who is thinking of the word can answer."),
    }

    async def draw(self, match: Reverse, audience: Audience) -> Card:
        return cards.board(match, audience)

    @command(N_("Think of a word, cheat if you like, and I will guess it"), usage="5")
    @app_commands.describe(length=N_("Letters in your word"))
    async def reverse(
        self, request: Request, length: int, language: Playable | None = None
    ) -> None:
        services, language = self.services, language or request.language
        lexicon, par = await services.library.take(
            request.place.guild_id, LIST, language, lambda _: length
        )
        job = partial(
            with_solver, lexicon, partial(Reverse.deal, start_of(request, LIST), lexicon, par)
        )
        match = await request.slowly(services.workers.move(job, PERFECT_SECONDS))
        await services.loop.start(request, match)

    @cards.ANSWER.handler
    async def answer(self, request: Request, game_id: int, question: int, _control: str) -> None:
        shown = sum(1 << int(position) for position in request.values)
        await self.move(request, game_id, partial(Reverse.answer, question=question, shown=shown))

    @cards.TAKE_BACK.handler
    async def take_back(self, request: Request, game_id: int, question: int) -> None:
        await self.move(request, game_id, partial(Reverse.take_back, question=question))
