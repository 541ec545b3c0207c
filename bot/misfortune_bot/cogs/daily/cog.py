"""`daily`, and its announcement."""

import asyncio

from discord.ext import tasks

from misfortune.games.daily import Daily, date_of, day_of
from misfortune.games.match import DAY, HOUR
from misfortune.hangman.game import Game
from misfortune.words.language import Language
from misfortune_bot import clock
from misfortune_bot.bundled import daily_position
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.delivery import PASSING_FAULTS, retry
from misfortune_bot.chat.options import Playable, chosen, language_option
from misfortune_bot.chat.place import Audience, Place
from misfortune_bot.chat.request import Request
from misfortune_bot.cogs.daily import cards
from misfortune_bot.cogs.daily.queries import Dailies, Result
from misfortune_bot.feature import GameFeature, command
from misfortune_bot.locales import N_, Refusal, _, catalogue, speaking
from misfortune_bot.sessions.loop import start_of
from misfortune_bot.storage.streaks import daily_streak
from misfortune_data.dailies import LIST


class DailyCog(GameFeature[Daily]):
    kind = Daily

    async def cog_load(self) -> None:
        self._dailies = Dailies(self.services.database)

    async def draw(self, match: Daily, audience: Audience) -> Card:
        if not match.over:
            return cards.board(match, audience)
        points = (await self.services.games.earned(match.id)).get(audience.viewer)
        streak = await daily_streak(self.services.database, audience.viewer, match.day)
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

    @cards.PLAY.handler
    async def pressed_play(self, request: Request, *code: str) -> None:
        await self._open(request, chosen(code) or request.language)

    async def _open(self, request: Request, language: Language) -> None:
        services, start = self.services, start_of(request, LIST)
        day = day_of(start.at)
        if unfinished := await self._dailies.unfinished(start.player, day - 1, language, start.at):
            await services.loop.show_own(request, unfinished)
            return
        if await self._dailies.game_of(start.player, day, language) is None:
            lexicon, opening = await asyncio.to_thread(daily_position, date_of(day), language)
            match = Daily(start, Game.begin(await services.lexicons.ready(lexicon), opening))
            await services.loop.check_place(request.place, match)
            await services.games.add(match)  # Of two presses at once, the database keeps one.
        game_id = await self._dailies.game_of(start.player, day, language)
        assert game_id is not None
        await services.loop.show_own(request, game_id)

    @cards.SHARE.handler
    async def share(self, request: Request, game_id: int) -> None:
        match = await self.game(game_id)
        streak = await daily_streak(self.services.database, match.start.player, match.day)
        place = request.place
        place.require()
        with speaking(catalogue(request.language)):
            card = cards.shared(match, await self.services.boards.audience(place), streak)
        async with self.services.games.following_up(game_id) as first:
            if not first:
                raise Refusal(_("You have shared this one. To show it elsewhere, copy its line."))
            await request.share(card, nonce=f"s{game_id}")

    @tasks.loop(seconds=30)
    async def announce(self) -> None:
        async with self.chore("Announcing the daily"):
            now = clock.now()
            day, hour = day_of(now), int(now % DAY // HOUR)
            for guild_id in await self._dailies.unannounced(self.services.shards, day, hour):
                async with self.chore(f"Announcing the daily in server {guild_id}"):
                    await self._announce(guild_id, day)

    async def _announce(self, guild_id: int, day: int) -> None:
        channel_id = (await self.services.settings.get(guild_id)).daily_channel
        assert channel_id is not None
        place = Place(self.bot, guild_id, channel_id)
        language = self.services.languages.of(guild_id)
        with speaking(catalogue(language)):
            card = await self._invitation(place, language)
        # It is noted first: a crash may then cost one announcement, but can never repeat it.
        await self._dailies.note_announced(guild_id, day)
        try:
            await retry(lambda: place.channel.send(view=card, nonce=f"{day:x}-{guild_id:x}"))
        except PASSING_FAULTS:
            await self._dailies.note_announced(guild_id, None)
            raise

    async def _invitation(self, place: Place, language: Language) -> Card:
        day, audience = day_of(clock.now()), await self.services.boards.audience(place)
        return cards.invitation(day, language, audience, await self._results(place, day, language))

    async def _results(self, place: Place, day: int, language: Language) -> list[Result]:
        if not place.keeps_score:
            return []
        results = await self._dailies.results(place.guild_id, day, language)
        await self.services.names.look_up(place, [each.player for each in results[: cards.LISTED]])
        return results
