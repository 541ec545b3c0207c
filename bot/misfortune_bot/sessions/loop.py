"""The one game loop, which every kind of game goes through: decide, save, show."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from misfortune.games.match import Attempt, Decision, Match, SlowMove, Start
from misfortune.hangman.game import GameOver
from misfortune.moves import Move
from misfortune_bot import clock
from misfortune_bot.bundled import with_solver
from misfortune_bot.chat.cards import Card
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.surfaces import AnswerSurface, Need
from misfortune_bot.locales import N_, Refusal, _, listed
from misfortune_bot.sessions.boards import Boards
from misfortune_bot.sessions.open_games import Decide, OpenGames
from misfortune_bot.storage.settings import ServerSettings
from misfortune_bot.workers import Workers

Rule = Callable[[Match, Attempt], Decision]
"""Asks the engine what comes of an attempt. It runs under the game's lock."""


def start_of(request: Request, list_name: str) -> Start:
    """Returns the start of a game that the request has asked for, here and now."""
    place = request.place
    return Start(
        request.id, place.guild_id, place.channel_id, request.user.id, list_name, clock.now()
    )


def if_showable(request: Request, rule: Rule, match: Match, attempt: Attempt) -> Decision:
    """Applies a rule, but refuses a guess whose board cannot be shown, so that it costs nothing."""
    if (decision := rule(match, attempt)) and match.holds_channel:
        request.place.require()
    return decision


@dataclass
class GameLoop:
    _open_games: OpenGames
    _boards: Boards
    _settings: ServerSettings
    _workers: Workers

    def running(self, place: Place) -> int:
        """Returns the id of the channel's game."""
        if (game_id := self._open_games.channels.get(place.channel_id)) is None:
            raise Refusal(
                _(
                    "There is no game here. Start one with {command}\n"
                    "A daily or a duel is played with the buttons on its own board.",
                    command=place.command("misfortune 5"),
                )
            )
        return game_id

    async def check_place(self, place: Place, match: Match) -> None:
        """Refuses a new game in a channel that the server's settings keep free of them."""
        settings = await self._settings.get(place.guild_id)
        if not match.is_allowed(settings, place.parent_id):
            places = (Place(place.bot, place.guild_id, each) for each in settings.channels)
            seen = (each.channel_id for each in places if each.permissions.view_channel)
            names = [f"#{channel}" for channel in map(place.bot.get_channel, seen) if channel]
            if not names:
                raise Refusal(
                    _("Games here are kept to channels that I cannot see. Ask a manager.")
                )
            raise Refusal(_("In this server, games are played in {names}.", names=listed(names)))

    async def start(self, request: Request, match: Match) -> None:
        """Saves a new game and shows it, or shows the one that already has the channel."""
        place = request.place
        place.require()
        await self.check_place(place, match)
        if not match.has_channel:
            await self._open_games.start(match)
            surface = AnswerSurface(place, request.reply_to_all, match.language)
            await self._boards.show(match.id, surface)
            return
        make_way = partial(self._decide, request, lambda earlier, by: earlier.make_way(by))
        if not await self.take_channel(match, make_way):
            running, stop = self.running(place), place.command("misfortune stop")
            busy = N_(
                "A game is already running here, so join in. Whoever started it can `{stop}`."
            )
            await request.reply(Card(_(busy, stop=stop)))
            await self._open_games.get(running)
            await self._boards.show_channel(running, Need.NEW_POST)

    async def take_channel(self, match: Match, make_way: Decide) -> bool:
        """Saves and shows a new game, unless one that has its channel will not make way."""
        earlier = match.shared and self._open_games.channels.get(match.start.channel_id)
        if earlier and await self._open_games.play(earlier, None, make_way):
            await self._boards.show_channel(earlier, Need.NONE)
        if started := await self._open_games.start(match):
            await self._boards.show_channel(match.id, Need.IN_PLACE)
        return started

    async def play(self, request: Request, game_id: int, rule: Rule) -> bool:
        """Makes the move that the rule decides on, and shows it. Says whether there was one."""
        decide = partial(self._decide, request, rule)
        moved = await self._open_games.play(game_id, request.id, decide)
        match = self._open_games.session(game_id).match
        if match and match.shared and not match.has_channel:
            # With no move it is drawn too, since only a press can show what the clock has done.
            if request.can_redraw:  # Its language must not change with each player who presses.
                surface = AnswerSurface(request.place, request.update, match.language)
                await self._boards.show(game_id, surface)
            return moved
        if request.on_private_message and not (match and match.shared):
            await self.show_own(request, game_id)
        if moved:
            need = Need.IN_PLACE if request.pressed else Need.IN_VIEW
            await self._boards.show_channel(game_id, need)
        return moved

    async def guess(self, request: Request, game_id: int, text: str) -> None:
        """Plays text that was plainly sent as a guess, which is never met with silence."""
        rule = partial(if_showable, request, lambda match, attempt: match.guess(attempt, text))
        moved = await self.play(request, game_id, rule)
        match = await self._open_games.get(game_id)
        replied = await self.reply(request, match, text, overheard=False)
        if match.over and not (moved or replied or request.on_private_message):
            raise GameOver

    async def reply(self, request: Request, match: Match, text: str, *, overheard: bool) -> bool:
        """Tells a guesser what the board does not. Says whether there was anything to tell."""
        if said := self._boards.presenters[type(match)].reply(match, request.id, text, overheard):
            await request.reply(Card(said))
        return bool(said)

    async def show_own(self, request: Request, game_id: int) -> None:
        """Answers with the asker's own board."""
        own = AnswerSurface(request.place, request.update, request.own_language, request.user.id)
        await self._boards.show(game_id, own)

    async def wake(self, request: Request) -> None:
        """Posts the channel's board again, below the chat."""
        game_id = self.running(request.place)
        decide = partial(self._decide, request, lambda match, attempt: match.wake(attempt))
        await self._open_games.play(game_id, request.id, decide)
        await self._boards.show_channel(game_id, Need.NEW_POST)

    async def attempt(self, request: Request, match: Match) -> Attempt:
        settings = await self._settings.get(match.start.guild_id)
        return Attempt(request.user.id, clock.now(), settings, request.permissions.manage_messages)

    async def _decide(self, request: Request, rule: Rule, match: Match) -> Move | None:
        if match.has_channel:
            request.place.require_bot()  # It may have left since it posted the board.
        decision = rule(match, await self.attempt(request, match))
        if not isinstance(decision, SlowMove):
            return decision
        job = partial(with_solver, decision.lexicon, decision.find)
        return await request.slowly(self._workers.move(job, decision.seconds))
