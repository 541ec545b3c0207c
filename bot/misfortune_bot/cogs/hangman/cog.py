"""`!misfortune 5`: starting a hangman."""

import re
from functools import partial
from random import Random
from typing import Literal

from discord import app_commands

from misfortune.games.classic import Classic, Terms
from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.spin import LENGTHS, SPIN_SECONDS
from misfortune.vocab.language import PLAYABLE
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.options import Playable, language_option
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.position import SPIN
from misfortune_bot.chat.request import Ack, Request
from misfortune_bot.chat.terms import NotTerms, parse_terms
from misfortune_bot.chat.typed import COMMANDS, as_guess, synonyms
from misfortune_bot.cogs.hangman import cards, jobs
from misfortune_bot.cogs.hangman.queries import last_settled, recent_words, terms_of
from misfortune_bot.cogs.hangman.slips import advice
from misfortune_bot.failures import written
from misfortune_bot.feature import GameFeature, answering, command, group, list_option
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
        games, guess = services.open_games, as_guess(words)
        game_id = games.channels.get(place.channel_id)
        match = await games.get(game_id) if game_id else games.ended_in(place.channel_id)
        try:
            terms = parse_terms(words, lists) if words else Terms(spin=True)
        except NotTerms as error:
            if match and match.hears(guess):
                await services.loop.guess(request, match.id, guess)
            else:
                playing = bool(game_id) and not re.search(r"\d", words)
                await request.reply(
                    Card(advice(error.word, lists, self._examples(), place, playing))
                )
            return
        # A number is no command, so `seven` is a guess wherever it would be one in chat.
        if game_id and match and terms.length and match.hears(guess):
            await services.loop.guess(request, game_id, guess)
        else:
            await self._deal(request, terms)

    def _examples(self) -> dict[str, str]:
        """Returns how to write each command, by each of its names."""
        examples = {each.name: written(each) for each in self.misfortune.commands}
        examples["spin"] = "misfortune spin"
        return examples | {k: examples[v] for k, v in synonyms(COMMANDS).items() if v in examples}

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

    @command(N_("Play again"), with_app_command=False, hidden=True)
    async def again(self, request: Request) -> None:
        await self.pressed_again(
            request, await last_settled(self.services.database, request.place) or 0
        )

    @cards.AGAIN.handler
    async def pressed_again(self, request: Request, game_id: int) -> None:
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
