"""`daily`: playing it, sharing the result, and its place in the records."""

import asyncio

from misfortune.games.contest import placed
from misfortune.games.daily import Daily, Moment, streak
from misfortune.games.days import date_of
from misfortune.hangman.game import Game
from misfortune.vocab.language import PLAYABLE, Language
from misfortune_bot import clock
from misfortune_bot.bundled import PUZZLE_LIST, daily_position
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Audience, Place
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.daily import cards
from misfortune_bot.cogs.daily.queries import Dailies, Result
from misfortune_bot.cogs.hangman.board import GIVE_UP
from misfortune_bot.feature import (
    GameFeature,
    Leaderboard,
    Playable,
    Ranking,
    command,
)
from misfortune_bot.locales import N_, Refusal, _, catalogue, ngettext, speaking
from misfortune_bot.sessions.loop import start_of


class DailyCog(GameFeature[Daily]):
    kind = Daily
    stop_question = GIVE_UP

    async def cog_load(self) -> None:
        self._dailies = Dailies(self.services.database)

    async def draw(self, match: Daily, audience: Audience) -> Card:
        if not match.over:
            return cards.board(match, audience)
        points = (await self.services.games.earned(match.id)).get(audience.viewer)
        results = await self._results(audience.place, match.begun.day, match.language)
        return cards.ending(match, audience, points, await self._streak_after(match), results)

    async def record(self, place: Place, player: int) -> str:
        days = await self._dailies.streak(player, await self._now(place, player))
        return ngettext("Daily streak: {count} day", "Daily streak: {count} days", days)

    def leaderboards(self) -> dict[str, Leaderboard]:
        return {"daily": Leaderboard(N_("The daily"), self._ranking)}

    async def _ranking(self, audience: Audience, page: slice) -> Ranking:
        now, language = Moment.of(clock.now(), audience.settings.time_zone), audience.language
        results = await self._dailies.results(audience.place.guild_id, now.day, language)
        ranked = placed(results, lambda each: each.misses if each.won else None)[page]
        tries = await self._dailies.tries([each.player for _place, each in ranked], now.day)
        rows = [
            (place, each.player, cards.outcome(each, streak(tries[each.player], now)))
            for place, each in ranked
        ]
        return Ranking(rows, [cards.play_button(language)])

    @command(N_("Today's position: the same for everyone, and one try"))
    async def daily(self, request: Request, language: Playable | None = None) -> None:
        place, language = request.place, language or request.language
        if request.interaction:
            await self._open(request, language)
        else:  # A typed command cannot be answered in private, but a press can.
            day = (await self._now(place, request.user.id)).day
            results = await self._results(place, day, language)
            audience = await self.services.boards.audience(place)
            await request.reply(cards.invitation(day, language, audience, results))

    @cards.PLAY.handler
    async def pressed_play(self, request: Request, code: str) -> None:
        await self._open(request, PLAYABLE[code])

    async def _open(self, request: Request, language: Language) -> None:
        services, player = self.services, request.user.id
        now = await self._now(request.place, player)
        if not await self._dailies.game_of(player, now, language):
            lexicon, opening = await asyncio.to_thread(daily_position, date_of(now.day), language)
            game = Game.begin(await services.lexicons.ready(lexicon), opening)
            start = start_of(request, PUZZLE_LIST)._replace(at=now.at)
            match = Daily(
                start, game, now.zone, await self._dailies.streak(player, now, without=now.day)
            )
            await services.loop.check_place(request.place, match)
            await services.games.add(match)  # Of two presses at once, the database keeps one.
        game_id = await self._dailies.game_of(player, now, language)
        assert game_id is not None
        await services.loop.show_own(request, game_id)

    @cards.SHARE.handler
    async def share(self, request: Request, game_id: int) -> None:
        match, place = await self.game(game_id), request.place
        place.require()
        audience, days = await self.services.boards.audience(place), await self._streak_after(match)
        with speaking(catalogue(request.language)):
            card = cards.shared(match, audience, days)
        async with self.services.games.claiming_follow_up(game_id) as first:
            if not first:
                raise Refusal(_("You have shared this one. To show it elsewhere, copy its line."))
            await request.share(card, nonce=f"s{game_id}")

    async def _now(self, place: Place, player: int) -> Moment:
        """A server has its own time zone. Anywhere else keeps that of the player's last daily."""
        if place.guild_id:
            zone = (await self.services.settings.get(place.guild_id)).time_zone
        else:
            zone = await self._dailies.last_zone(player)
        return Moment.of(clock.now(), zone)

    async def _streak_after(self, match: Daily) -> int:
        return await self._dailies.streak(match.start.player, match.begun)

    async def _results(self, place: Place, day: int, language: Language) -> list[Result]:
        if not place.guild_id:
            return []
        results = await self._dailies.results(place.guild_id, day, language)
        await self.services.names.look_up(place, [each.player for each in results[: cards.LISTED]])
        return results
