"""`!misfortune 5`: starting a hangman."""

from functools import partial
from typing import ClassVar, Literal

from discord import app_commands

from misfortune.games.classic import Classic, MustWait, NotPlaying, Terms, TwoMisses
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.cogs.hangman import cards
from misfortune_bot.cogs.hangman.queries import last_settled, terms_of
from misfortune_bot.cogs.hangman.starting import start, start_typed
from misfortune_bot.feature import (
    GameFeature,
    answering,
    command,
    group,
)
from misfortune_bot.locales import N_, ngettext


class HangmanCog(GameFeature[Classic]):
    kind = Classic
    reply = staticmethod(cards.misspelt)
    sentences: ClassVar = {
        MustWait: lambda error: ngettext(
            "Give the others a turn. You can guess again in {count} second.",
            "Give the others a turn. You can guess again in {count} seconds.",
            error.seconds,
        ),
        TwoMisses: lambda error: ngettext(
            "You have missed twice in a row. Let someone else try, or wait {count} second.",
            "You have missed twice in a row. Let someone else try, or wait {count} seconds.",
            error.seconds,
        ),
        NotPlaying: N_("Hints are for those who are playing this game. Make a guess first."),
    }

    async def draw(self, match: Classic, audience: Audience) -> Card:
        if match.over:
            return cards.ending(match, audience, await self.services.games.earned(match.id))
        return cards.board(match, audience)

    @group(N_("Wheel of Misfortune: hangman against a house that cheats"), extras={"top": True})
    async def misfortune(self, request: Request) -> None:
        await start_typed(self.services, request)

    @misfortune.app_command.command(description=N_("Start a hangman here"))
    @app_commands.describe(
        length=N_("Letters in the word"),
        lives=N_("Misses that lose the game. By default, a fair number for its par"),
        house=N_("largest cheats, perfect cheats perfectly, fair picks a word"),
    )
    @partial(answering, ack=Ack.NEW_GAME)
    async def play(
        self,
        request: Request,
        length: int | None = None,
        lives: app_commands.Range[int, 1, houses.MAX_LIVES] | None = None,
        house: Literal["largest", "perfect", "fair"] | None = None,
        list_name: str | None = None,
        language: str | None = None,
    ) -> None:
        terms = Terms(length, lives, house and House(house), list_name, language)
        await start(self.services, request, terms)

    @command(N_("Play again"), with_app_command=False, hidden=True)
    async def again(self, request: Request) -> None:
        last = await last_settled(self.services.database, request.place)
        await self.pressed_again(request, last or 0)

    @cards.AGAIN.handler
    async def pressed_again(self, request: Request, game_id: int) -> None:
        terms = await terms_of(self.services.database, game_id)
        await start(self.services, request, terms or Terms())
