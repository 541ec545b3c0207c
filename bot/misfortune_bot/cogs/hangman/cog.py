"""`!misfortune 5`: starting a hangman."""

from functools import partial
from random import Random
from typing import Literal

from discord import app_commands

from misfortune.games.classic import Classic, Terms
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.spin import LENGTHS, SPIN_SECONDS
from misfortune.words.language import PLAYABLE
from misfortune.words.letters import fold
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.options import Playable, language_option
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import SPIN
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.terms import NotTerms, parse_terms
from misfortune_bot.cogs.hangman import cards, jobs
from misfortune_bot.cogs.hangman.queries import recent_words, terms_of
from misfortune_bot.cogs.hangman.slips import advice, nearest
from misfortune_bot.failures import written
from misfortune_bot.feature import GameFeature, answering, group, list_option
from misfortune_bot.locales import N_
from misfortune_bot.sessions.loop import start_of


class HangmanCog(GameFeature[Classic]):
    kind = Classic

    async def draw(self, match: Classic, audience: Audience) -> Card:
        if match.over:
            return cards.ending(match, audience, await self.services.games.earned(match.id))
        return cards.board(match, audience)

    @group(N_("Wheel of Misfortune: hangman against a house that cheats"), extras={"top": True})
    async def misfortune(self, request: Request, *, words: str = "") -> None:
        services, place = self.services, request.place
        lists = await services.library.names(place.guild_id)
        game_id = services.open_games.channels.get(place.channel_id)
        match = await services.open_games.get(game_id) if game_id else None
        try:
            terms = parse_terms(words, lists)
        except NotTerms as error:
            slip = not words.isalpha() or nearest(words, self._examples())
            if match and (not slip or match.knows(words)):
                await services.loop.guess(request, match.id, words)
            else:
                await request.reply(Card(advice(error.word, lists, self._examples(), place)))
            return
        # `!misfortune seven` starts a game, unless `seven` alone would be a guess in this one.
        keyword = terms.house or terms.list_name or terms.language or fold(words) == "play"
        if match and not keyword and match.hears(words):
            await services.loop.guess(request, match.id, words)
        else:
            await self._deal(request, terms if words else Terms(spin=True))

    def _examples(self) -> dict[str, str]:
        """Returns how to write each command, by each of its names."""
        named = self.misfortune.all_commands.items()
        return {name: written(each) for name, each in named} | {"spin": "misfortune spin"}

    @misfortune.app_command.command(description=N_("Start a hangman here"))
    @app_commands.describe(
        length=N_("Letters in the word"),
        lives=N_("Misses that lose the game. By default, a fair number for its par"),
        house=N_("largest cheats, perfect cheats perfectly, fair picks a word"),
    )
    @list_option
    @language_option
    @partial(answering, ack=Ack.NEW_GAME)
    async def play(
        self,
        request: Request,
        length: int | None = None,
        lives: app_commands.Range[int, 1, houses.MAX_LIVES] | None = None,
        house: Literal["largest", "perfect", "fair"] | None = None,
        list_name: str | None = None,
        language: Playable | None = None,
    ) -> None:
        code = language.code if language else None
        await self._deal(request, Terms(length, lives, house and House(house), list_name, code))

    @misfortune.app_command.command(
        description=N_("Spin the wheel for a short game, with free letters")
    )
    @app_commands.describe(length=N_("Letters in the word"))
    @list_option
    @language_option
    @partial(answering, ack=Ack.NEW_GAME)
    async def spin(
        self,
        request: Request,
        length: int | None = None,
        list_name: str | None = None,
        language: Playable | None = None,
    ) -> None:
        code = language.code if language else None
        await self._deal(request, Terms(length, list_name=list_name, language=code, spin=True))

    @cards.AGAIN.handler
    async def again(self, request: Request, game_id: int) -> None:
        await self._deal(request, await terms_of(self.services.database, game_id) or Terms())

    @SPIN.handler
    async def pressed_spin(self, request: Request, game_id: int, code: str) -> None:
        """Keeps the words that the last game had, and all of its terms if it was a spin too."""
        terms = await terms_of(self.services.database, game_id)
        terms = terms or Terms(language=None if code == request.language.code else code)
        if not terms.spin:
            terms = terms._replace(length=None, lives=None, spin=True)
        await self._deal(request, terms)

    async def _deal(self, request: Request, terms: Terms) -> None:
        services, place = self.services, request.place
        settings = await services.settings.get(place.guild_id)
        list_name = settings.list_for(terms.list_name, names_language=bool(terms.language))
        language = PLAYABLE.get(terms.language or "", request.language)
        best = LENGTHS if terms.spin else houses.GOOD_LENGTHS
        lexicon, par = await services.library.take(
            place.guild_id, list_name, terms.length, language, best
        )
        recent = []
        if place.keeps_score:
            recent = await recent_words(services.database, lexicon.length, guild_id=place.guild_id)
        elif terms.spin:  # Good positions are few, so they would soon come round again.
            here = {"guild_id": 0, "channel_id": place.channel_id}
            recent = await recent_words(services.database, lexicon.length, **here)
        house, spare, rng = terms.house or settings.house, settings.spare_lives, Random()
        job = partial(jobs.find_spin, lexicon, recent)
        if terms.spin and (spun := await request.slowly(services.workers.move(job, SPIN_SECONDS))):
            game = spun.deal(house, terms.lives, rng, spare)
        else:  # A list that is too small to spin gets a blank board.
            game = houses.deal(lexicon, house, terms.lives, par, rng, spare=spare, recent=recent)
        await services.loop.start(request, Classic(start_of(request, list_name), game, terms))
