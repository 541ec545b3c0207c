"""A game among people: where it is played, who may move, and what the clock does to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from misfortune.budget import Budget
from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.games.settings import Settings
from misfortune.hangman.solver import Solver
from misfortune.moves import NOBODY, Act, Move
from misfortune.vocab.language import Language
from misfortune.vocab.lexicon import Lexicon

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
PAUSE_AFTER = 10 * MINUTE  # of idleness, so that a stray "k" in later chat costs nothing


class NotYourGame(FreeGuess):
    """The player has no guesses to make in this game."""


class NotYoursToStop(MisfortuneError):
    """Someone else started the game, and it is still being played."""


class Start(NamedTuple):
    """Where, when and by whom a game was started."""

    id: int  # of the message or press that started it, so no other game ever has it
    guild_id: int  # 0 outside any server that the bot is in
    channel_id: int  # 0 where the bot is absent, and can only answer
    player: int
    list_name: str
    at: float


class Turn(NamedTuple):
    """A move, with when it was made and by which message or press."""

    move: Move
    at: float
    event_id: int | None = None


class Attempt(NamedTuple):
    """Who is trying to move, when, and under which server's rules."""

    player: int
    at: float
    settings: Settings = Settings()
    moderator: bool = False


class SlowMove(NamedTuple):
    """A move that takes a search. Whoever has a solver for the lexicon calls `find`."""

    lexicon: Lexicon
    find: Callable[[Solver, Budget], Move]
    seconds: float


Decision = Move | SlowMove | None
"""What the rules make of an attempt. With None, nothing happens."""


class Saved(NamedTuple):
    """What is stored of a game's opening. What a release has written must always load."""

    lexicon: Lexicon | None
    opening: dict[str, Any]  # as JSON
    rival: int | None = None  # apart from the JSON, so that `forget` finds it
    day: int | None = None  # of a game that a player can start only once a day


class Outcome(NamedTuple):
    """How a game with one word came out."""

    won: bool
    misses: int
    word: str


class Score(NamedTuple):
    """What a finished game adds to one player's record."""

    player: int
    won: bool
    points: int = 0
    over_par: int | None = None  # where the house was cornered in a ranked game
    word: str | None = None  # earns a player points only once in a server
    bonus: int = 0  # for the last move, and added to whatever was recorded before it


def sole_leader(totals: Mapping[int, int]) -> int | None:
    """Returns the player with the most. In every kind of game, a tie is a draw and no one's win."""
    leaders = [player for player in totals if totals[player] == max(totals.values())]
    return leaders[0] if len(leaders) == 1 else None


@dataclass(frozen=True)
class Match(ABC):
    """Each kind of game is a subclass. It defines the abstract methods, and may change the rest."""

    kind: ClassVar[str]  # as it is stored
    takes_channel: ClassVar[bool] = True  # if so, chat reaches it and no other can start there
    stays_in_channel: ClassVar[bool] = True  # if not, it has no board there and follows its player

    start: Start
    turns: tuple[Turn, ...] = field(default=(), kw_only=True)

    @property
    @abstractmethod
    def over(self) -> bool:
        """Says whether no more moves can be made."""

    @property
    @abstractmethod
    def language(self) -> Language:
        """The language of its words."""

    @abstractmethod
    def played(self, move: Move) -> Self:
        """Returns the game after a move. A move brings its answer, so nothing is worked out."""

    @abstractmethod
    def saved(self) -> Saved:
        """Returns the opening to store, before any move is made."""

    @classmethod
    @abstractmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        """Returns the game as it was before any move."""

    def clock_turn(self) -> Turn:
        """Returns what the clock will do. An idle game is paused, and ends after a day."""
        if self.paused:
            return Turn(Move(Act.STOP), self.changed_at - PAUSE_AFTER + DAY)
        return Turn(Move(Act.PAUSE), self.changed_at + PAUSE_AFTER)

    def is_allowed(self, settings: Settings, parent_id: int | None) -> bool:
        """Says whether a server lets it start in its channel, which may be a thread in another."""
        return settings.allows(self.start.channel_id, parent_id)

    def hears(self, chat: str) -> bool:
        """Says whether a line of chat in its channel reads as a guess."""
        return False

    def overhear(self, attempt: Attempt, chat: str) -> Decision:
        return self.guess(attempt, chat) if self.hears(chat) else None

    def guess(self, attempt: Attempt, text: str) -> Decision:
        raise NotYourGame

    def stop(self, attempt: Attempt) -> Move | None:
        if not (attempt.player == self.start.player or attempt.moderator or self.anyone_may_stop):
            raise NotYoursToStop
        return Move(Act.STOP, attempt.player)

    def wake(self, attempt: Attempt) -> Move | None:
        return Move(Act.WAKE, attempt.player) if self.paused else None

    def make_way(self, attempt: Attempt) -> Move | None:
        """Ends a game that should not keep the next one waiting."""
        return Move(Act.STOP, attempt.player) if self.anyone_may_stop else None

    @property
    def decided(self) -> bool:
        """Says whether the result is settled, though the game is still open."""
        return False

    @property
    def news_at(self) -> int:
        """How many turns there were at its latest news. News is posted, and not edited in."""
        return 0

    @property
    def outcome(self) -> Outcome | None:
        return None

    def final_scores(self) -> list[Score]:
        """Returns a score for each player of the game, which is over or decided."""
        return []

    # What follows is the same for every kind.

    def after(self, turn: Turn) -> Self:
        idle = turn.move.act in (Act.PAUSE, Act.WAKE, Act.NUDGE)
        return replace(self if idle else self.played(turn.move), turns=(*self.turns, turn))

    def is_new(self, event_id: int) -> bool:
        """Ids follow the clock, so an event with a lower one was meant for an earlier game."""
        return event_id > self.id and all(turn.event_id != event_id for turn in self.turns)

    def turns_of(self, act: Act) -> list[Turn]:
        return [turn for turn in self.turns if turn.move.act is act]

    @property
    def players(self) -> set[int]:
        return {self.start.player, *(turn.move.player for turn in self.turns)}

    @property
    def id(self) -> int:
        return self.start.id

    @property
    def last_move(self) -> Move | None:
        return self.turns[-1].move if self.turns else None

    @property
    def changed_at(self) -> float:
        return self.turns[-1].at if self.turns else self.start.at

    @property
    def paused(self) -> bool:
        return self.last_move is not None and self.last_move.act is Act.PAUSE

    @property
    def anyone_may_stop(self) -> bool:
        """That is so once it is won or abandoned, even if someone has looked at it since."""
        acts = [turn.move.act for turn in self.turns if turn.move.act is not Act.WAKE]
        return self.decided or acts[-1:] == [Act.PAUSE] or self.start.player < NOBODY

    @property
    def has_channel(self) -> bool:
        """Says whether its board is posted in a channel. If not, it is only shown in answers."""
        return self.stays_in_channel and bool(self.start.channel_id)

    @property
    def holds_channel(self) -> bool:
        return self.takes_channel and self.has_channel and not self.over

    @property
    def deadline(self) -> Turn | None:
        """The move that the clock makes, and when, unless a player moves first."""
        return None if self.over else self.clock_turn()

    @property
    def scores(self) -> list[Score]:
        """There is one for each player who has not been forgotten, once the result is settled."""
        settled = self.over or self.decided
        return [each for each in self.final_scores() if each.player > NOBODY] if settled else []
