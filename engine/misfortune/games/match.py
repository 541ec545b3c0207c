"""A game among people: where it is played, who may move, and what the clock does to it."""

import math
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Generic, Protocol, Self, TypeVar

from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.games.duel import Duel
from misfortune.games.hunt import Hunt
from misfortune.hangman.game import Game
from misfortune.moves import Act, Move
from misfortune.prose import counted

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
PAUSE_AFTER = 10 * MINUTE  # of idleness, so that a stray "k" in later chat costs nothing
TO_ACCEPT = 10 * MINUTE
TO_DUEL = 15 * MINUTE
TO_HUNT = 3 * MINUTE
NO_GUILD = 0


class Kind(StrEnum):
    CLASSIC = "classic"
    REVERSE = "reverse"
    DAILY = "daily"
    DUEL = "duel"
    HUNT = "hunt"


class Playable(Protocol):
    @property
    def over(self) -> bool: ...

    def after(self, move: Move) -> Self: ...


G = TypeVar("G", bound=Playable)


def day_of(time: float) -> int:
    """Days since 1970, in UTC."""
    return int(time // DAY)


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


@dataclass(frozen=True, slots=True)
class Turn:
    """A move, with when it was made and by which message or press."""

    move: Move
    at: float
    event_id: int | None = None


@dataclass(frozen=True)
class Match(Generic[G]):
    id: int  # of the event that started it, so no other game ever has it
    kind: Kind
    guild_id: int
    channel_id: int
    starter_id: int
    list_name: str
    started_at: float
    game: G
    turns: tuple[Turn, ...] = ()

    def after(self, turn: Turn) -> Self:
        idle = turn.move.act in (Act.PAUSE, Act.WAKE)
        game = self.game if idle else self.game.after(turn.move)
        return replace(self, game=game, turns=(*self.turns, turn))

    def has_seen(self, event_id: int) -> bool:
        return any(turn.event_id == event_id for turn in self.turns)

    @property
    def last_move(self) -> Move | None:
        return self.turns[-1].move if self.turns else None

    @property
    def changed_at(self) -> float:
        return self.turns[-1].at if self.turns else self.started_at

    @property
    def paused(self) -> bool:
        return self.last_move is not None and self.last_move.act is Act.PAUSE

    @property
    def decided(self) -> bool:
        """Won, and open only so that its word can be uncovered."""
        return isinstance(self.game, Game) and self.game.cornered and not self.game.over

    @property
    def private(self) -> bool:
        """Whether each player has a board that only they see."""
        return self.kind in (Kind.DAILY, Kind.DUEL)

    @property
    def holds_channel(self) -> bool:
        return not (self.private or self.game.over)

    @property
    def deadline(self) -> Turn | None:
        """The move that the clock makes, and when, unless a player moves first."""
        if self.game.over:
            return None
        if self.decided:  # nothing is left to lose, and the points are waiting
            return Turn(Move(Act.STOP), self.changed_at + PAUSE_AFTER)
        if self.kind in (Kind.CLASSIC, Kind.REVERSE) and not self.paused:
            return Turn(Move(Act.PAUSE), self.changed_at + PAUSE_AFTER)
        return Turn(Move(Act.STOP), self._ends_at)

    @property
    def _ends_at(self) -> float:
        match self.kind:
            case Kind.CLASSIC | Kind.REVERSE:
                return self.changed_at - PAUSE_AFTER + DAY
            case Kind.DAILY:  # an hour's grace, for one begun just before midnight
                return (day_of(self.started_at) + 1) * DAY + HOUR
            case Kind.DUEL:  # whose first turn is its acceptance
                return self.turns[0].at + TO_DUEL if self.turns else self.started_at + TO_ACCEPT
            case Kind.HUNT:
                return self.started_at + TO_HUNT

    def hears(self, chat: str) -> bool:
        """Whether a line of chat in its channel is meant as a guess."""
        return isinstance(self.game, Game | Hunt) and not self.paused and self.game.hears(chat)

    def hangman_of(self, player: int) -> Game:
        """The hangman in which the player may guess."""
        game = self.game
        if isinstance(game, Game) and (not self.private or player == self.starter_id):
            return game
        if isinstance(game, Duel) and game.accepted and player in game.playing:
            return game.sides[player]
        raise FreeGuess("You have no guesses to make in this game.")

    def check_wait(self, player: int, wait: int, now: float) -> None:
        """Keeps one player from taking every turn of a shared game."""
        own = (t.at for t in self.turns if t.move.act is Act.GUESS and t.move.player == player)
        shared = not (self.private or self.decided)
        if wait and shared and (left := max(own, default=-math.inf) + wait - now) > 0:
            seconds = counted(math.ceil(left), "second")
            raise FreeGuess(f"Give the others a turn. You can guess again in {seconds}.")

    def stop(self, player: int, moderator: bool) -> Move:
        if not (player == self.starter_id or moderator or self.paused or self.decided):
            raise MisfortuneError(
                "Only the player who started this game, or a moderator, can stop it. "
                "Anyone can once it has been idle for ten minutes."
            )
        return Move(Act.STOP, player)
