"""A game among people: where it is played, who may end it, and what the clock does to it."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Protocol, Self, TypeVar

from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.hangman.game import Game
from misfortune.moves import Act, Move
from misfortune.prose import counted

PAUSE_AFTER = 10 * 60  # idle seconds, so that a stray "k" in later chat costs nothing
DAY = 24 * 60 * 60
NO_GUILD = 0


class Kind(StrEnum):
    CLASSIC = "classic"
    REVERSE = "reverse"


class Playable(Protocol):
    @property
    def over(self) -> bool: ...

    def after(self, move: Move) -> Self: ...


G = TypeVar("G", bound=Playable)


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
    def holds_channel(self) -> bool:
        return not self.game.over

    @property
    def deadline(self) -> Turn | None:
        """The move that the clock makes, and when, unless a player moves first."""
        if self.game.over:
            return None
        if self.paused:
            return Turn(Move(Act.STOP), self.changed_at - PAUSE_AFTER + DAY)
        return Turn(Move(Act.PAUSE), self.changed_at + PAUSE_AFTER)

    def hears(self, chat: str) -> bool:
        """Whether a line of chat in its channel is meant as a guess."""
        return isinstance(self.game, Game) and not self.paused and self.game.hears(chat)

    def check_wait(self, player: int, wait: int, now: float) -> None:
        """Keeps one player from taking every turn."""
        own = (t.at for t in self.turns if t.move.act is Act.GUESS and t.move.player == player)
        if wait and (left := max(own, default=-math.inf) + wait - now) > 0:
            seconds = counted(math.ceil(left), "second")
            raise FreeGuess(f"Give the others a turn. You can guess again in {seconds}.")

    def stop(self, player: int, moderator: bool) -> Move:
        nothing_to_lose = self.paused or (isinstance(self.game, Game) and self.game.cornered)
        if not (player == self.starter_id or moderator or nothing_to_lose):
            raise MisfortuneError(
                "Only the player who started this game, or a moderator, can stop it. "
                "Anyone can once it has been idle for ten minutes."
            )
        return Move(Act.STOP, player)
