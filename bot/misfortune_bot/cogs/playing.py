"""The one game loop, which every kind of game goes through."""

from typing import Any

from misfortune.errors import MisfortuneError
from misfortune.games.match import Kind, Match, Playable
from misfortune.moves import Act, Move
from misfortune.prose import listed
from misfortune_bot import clock
from misfortune_bot.cogs.feature import Feature
from misfortune_bot.request import Request
from misfortune_bot.sessions import Decide
from misfortune_bot.views.cards import Card


class GameFeature(Feature):
    def running(self, request: Request) -> int:
        """The id of the channel's game."""
        if (game_id := self.services.sessions.channels.get(request.channel.id)) is None:
            start = self.services.look(request.guild_id).command("misfortune 5")
            raise MisfortuneError(
                f"There is no game here. Start one with {start}\n"
                "A daily or a duel is played with the buttons on its own board."
            )
        return game_id

    async def match(
        self, request: Request, kind: Kind, list_name: str, game: Playable, now: float
    ) -> Match[Any]:
        """A game for the place that the request came from, if games may be played there."""
        settings = await self.services.guilds.settings(request.guild_id)
        invited = kind is Kind.DAILY and request.channel.id == settings.daily_channel
        parent_id = getattr(request.channel, "parent_id", None)
        if not (invited or settings.allows(request.channel.id, parent_id)):
            allowed = filter(None, map(self.bot.get_channel, settings.channels))
            names = [f"#{channel}" for channel in allowed] or ["channels that are gone"]
            raise MisfortuneError(f"In this server, games are played in {listed(names)}.")
        place = request.guild_id, request.channel.id
        return Match(request.id, kind, *place, request.user.id, list_name, now, game)

    async def start(self, request: Request, kind: Kind, list_name: str, game: Playable) -> None:
        """Saves a new game and shows it, or shows the one that already has the channel."""
        request.require()
        match = await self.match(request, kind, list_name, game, clock.now())
        if match.holds_channel:
            await self._make_way(request)
        if await self.services.sessions.start(match) == match.id:
            await self.services.boards.show(match.id, repost=True)
        else:
            await request.reply(Card("A game is already running here. Finish it or stop it first."))
            await self.wake(request)

    async def _make_way(self, request: Request) -> None:
        """A game that is already won does not keep the next one waiting."""

        async def decide(match: Match[Any]) -> Move | None:
            return Move(Act.STOP, request.user.id) if match.decided else None

        game_id = self.services.sessions.channels.get(request.channel.id)
        if game_id and await self.services.sessions.play(game_id, None, decide):
            await self.services.boards.show(game_id, repost=False)

    async def move(self, request: Request, game_id: int, decide: Decide) -> None:
        """The game loop: decide, save, show."""
        sessions = self.services.sessions
        moved = await sessions.play(game_id, request.id, decide)
        repost = moved and not request.pressed
        if request.on_private_message:
            async with sessions.session(game_id).drawing_privately:
                await request.update(await self.own_board(request, game_id))
            repost = moved and (await sessions.get(game_id)).game.over  # the result is news
        await self.services.boards.show(game_id, repost=repost)

    async def own_board(self, request: Request, game_id: int) -> Card:
        match = await self.services.sessions.get(game_id)
        return await self.services.drawing.private(match, request.user.id, request.guild_id)

    async def wake(self, request: Request) -> None:
        async def decide(_match: Match[Any]) -> Move:
            return Move(Act.WAKE, request.user.id)

        game_id = self.running(request)
        await self.services.sessions.play(game_id, request.id, decide)
        await self.services.boards.show(game_id, repost=True)
