"""`daily`: one position a day, the same for everyone."""

from discord.ext import commands, tasks

from misfortune.games.match import DAY, HOUR, Kind, date_of, day_of
from misfortune.hangman.game import Game
from misfortune_bot import clock, solving
from misfortune_bot.cogs.feature import Context, on_press
from misfortune_bot.cogs.playing import GameFeature
from misfortune_bot.delivery import PASSING_FAULTS, persist
from misfortune_bot.request import Ack, Request
from misfortune_bot.views import daily as views
from misfortune_bot.views.cards import Card
from misfortune_data.dailies import LIST


class Daily(GameFeature):
    @commands.hybrid_command()  # type: ignore[arg-type]
    async def daily(self, ctx: Context) -> None:
        """Today's position: the same for everyone, and one try"""
        async with self.answering(ctx) as request:
            if request.interaction:
                await self.open(request)
            else:  # a typed command cannot be answered in private, but a press can
                await request.reply(await self._invitation(request.guild_id))

    @on_press("daily", Ack.PRIVATE)
    async def open(self, request: Request) -> None:
        dailies, now = self.services.dailies, clock.now()
        player, day = request.user.id, day_of(now)
        if (game_id := await dailies.game_of(player, day)) is None:
            lexicon, opening = solving.daily(date_of(day))
            game = Game.begin(await self.services.lexicons.ready(lexicon), opening)
            # Of two presses at once, the database keeps one.
            await self.services.games.add(await self.match(request, Kind.DAILY, LIST, game, now))
            game_id = await dailies.game_of(player, day)
        assert game_id is not None
        await request.reply(await self.own_board(request, game_id))

    @on_press("share", Ack.PUBLIC)
    async def share(self, request: Request, game_id: str) -> None:
        match = await self.services.sessions.get(int(game_id))
        streak = await self.services.dailies.streak(match.starter_id, day_of(match.started_at))
        await request.reply(
            views.shared(match, await self.services.drawing.look(request.guild_id), streak)
        )

    @tasks.loop(seconds=30)
    async def announce(self) -> None:
        async with self.chore("Announcing the daily"):
            now = clock.now()
            day, hour = day_of(now), int(now % DAY // HOUR)
            for guild_id in await self.services.dailies.unannounced(
                self.services.shards, day, hour
            ):
                async with self.chore(f"Announcing the daily in server {guild_id}"):
                    await self._announce(guild_id, day)

    async def _announce(self, guild_id: int, day: int) -> None:
        channel_id = (await self.services.guilds.settings(guild_id)).daily_channel
        assert channel_id is not None
        channel, card = (
            self.bot.get_partial_messageable(channel_id),
            await self._invitation(guild_id),
        )
        # Noted first: a crash may then cost one announcement, but can never repeat it.
        await self.services.dailies.note_announced(guild_id, day)
        try:
            await persist(lambda: channel.send(view=card, nonce=f"{day:x}-{guild_id:x}"))
        except PASSING_FAULTS:
            await self.services.dailies.note_announced(guild_id, None)
            raise

    async def _invitation(self, guild_id: int) -> Card:
        day = day_of(clock.now())
        results = await self.services.dailies.results(guild_id, day)
        return views.invitation(day, await self.services.drawing.look(guild_id), results)
