"""`daily`: playing it, and sharing the result."""

import asyncio

from misfortune.games.daily import Daily, date_of, day_of
from misfortune.hangman.game import Game
from misfortune.vocab.language import PLAYABLE, Language
from misfortune_bot import clock
from misfortune_bot.bundled import daily_position
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.options import Playable, language_option
from misfortune_bot.chat.place import Audience, Place
from misfortune_bot.chat.position import DAILY
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.daily import cards
from misfortune_bot.feature import GameFeature, command
from misfortune_bot.locales import N_, Refusal, _, catalogue, speaking
from misfortune_bot.sessions.loop import start_of
from misfortune_bot.storage.dailies import Result
from misfortune_data.dailies import LIST


class DailyCog(GameFeature[Daily]):
    kind = Daily

    async def draw(self, match: Daily, audience: Audience) -> Card:
        if not match.over:
            return cards.board(match, audience)
        points = (await self.services.games.earned(match.id)).get(audience.viewer)
        streak = await self.services.dailies.streak(match.start.player, match.day)
        results = await self._results(audience.place, match.day, match.language)
        return cards.ending(match, audience, points, streak, results)

    @command(N_("Today's position: the same for everyone, and one try"))
    @language_option
    async def daily(self, request: Request, language: Playable | None = None) -> None:
        language = language or request.language
        if request.interaction:
            await self._open(request, language)
        else:  # A typed command cannot be answered in private, but a press can.
            await request.reply(await self._invitation(request.place, language))

    @DAILY.handler
    async def pressed_play(self, request: Request, code: str = "") -> None:
        await self._open(request, PLAYABLE.get(code, request.language))

    async def _open(self, request: Request, language: Language) -> None:
        services, start = self.services, start_of(request, LIST)
        day = day_of(start.at)
        if unfinished := await services.dailies.unfinished(
            start.player, day - 1, language, start.at
        ):
            await services.loop.show_own(request, unfinished)
            return
        if await services.dailies.game_of(start.player, day, language) is None:
            lexicon, opening = await asyncio.to_thread(daily_position, date_of(day), language)
            match = Daily(start, Game.begin(await services.lexicons.ready(lexicon), opening))
            await services.loop.check_place(request.place, match)
            await services.games.add(match)  # Of two presses at once, the database keeps one.
        game_id = await services.dailies.game_of(start.player, day, language)
        assert game_id is not None
        await services.loop.show_own(request, game_id)

    @cards.SHARE.handler
    async def share(self, request: Request, game_id: int) -> None:
        match = await self.game(game_id)
        streak = await self.services.dailies.streak(match.start.player, match.day)
        place = request.place
        place.require()
        with speaking(catalogue(request.language)):
            card = cards.shared(match, await self.services.boards.audience(place), streak)
        async with self.services.games.following_up(game_id) as first:
            if not first:
                raise Refusal(_("You have shared this one. To show it elsewhere, copy its line."))
            await request.share(card, nonce=f"s{game_id}")

    async def _invitation(self, place: Place, language: Language) -> Card:
        day, audience = day_of(clock.now()), await self.services.boards.audience(place)
        return cards.invitation(day, language, audience, await self._results(place, day, language))

    async def _results(self, place: Place, day: int, language: Language) -> list[Result]:
        if not place.keeps_score:
            return []
        results = await self.services.dailies.results(place.guild_id, day, language)
        await self.services.names.look_up(place, [each.player for each in results[: cards.LISTED]])
        return results
