"""A game among people: where it is played, who may move, and what the clock does to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from misfortune.budget import Budget
from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.games.settings import Settings
from misfortune.hangman.game import Game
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
    columns: Mapping[str, Any] = {}  # kept apart from the JSON, since games are found by them


class Score(NamedTuple):
    """What a finished game adds to one player's record."""

    player: int
    won: bool
    points: int = 0
    over_par: int | None = None  # where the house was cornered in a ranked game
    word: str | None = None  # earns a player points only once in a server
    bonus: int = 0  # for the last move, and added to whatever was recorded before it
    drew: bool = False  # which is no win, but does not end a run of them


@dataclass(frozen=True)
class Match(ABC):
    """Each kind of game is a subclass. It defines the abstract methods, and may change the rest."""

    kind: ClassVar[str]  # as it is stored
    shared: ClassVar[bool] = True  # All play on one board. If not, each player has their own.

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
    def played(self, turn: Turn) -> Self:
        """Returns the game after a turn. A move brings its answer, so nothing is worked out."""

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
        if not (attempt.player == self.owner or attempt.moderator or self.anyone_may_stop):
            raise NotYoursToStop
        return Move(Act.STOP, attempt.player)

    @property
    def decided(self) -> bool:
        """Says whether the result is settled, though the game is still open."""
        return False

    @property
    def repost_at(self) -> int:
        """The number of the last turn that needs a new message, since an edit could be missed."""
        noticed = Act.NUDGE, Act.ACCEPT, Act.NEXT
        return max((n for n, t in enumerate(self.turns, 1) if t.move.act in noticed), default=0)

    @property
    def has_channel(self) -> bool:
        """Says whether its board is posted in a channel. If not, it is only shown in answers."""
        return bool(self.start.channel_id)

    @property
    def to_review(self) -> list[Game]:
        """The games of hangman that a review can go through."""
        return []

    @property
    def outcome(self) -> Game | None:
        """Its game of hangman, once that is won or lost."""
        return None

    def final_scores(self) -> list[Score]:
        """Returns a score for each player of the game, which is over or decided."""
        return []

    # What follows is the same for every kind.

    def after(self, turn: Turn) -> Self:
        return replace(self.played(turn), turns=(*self.turns, turn))

    def wake(self, attempt: Attempt) -> Move | None:
        return Move(Act.WAKE, attempt.player) if self.paused else None

    def make_way(self, attempt: Attempt) -> Move | None:
        """Ends a game that should not keep the next one waiting."""
        return Move(Act.STOP, attempt.player) if self.anyone_may_stop else None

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
    def owner(self) -> int:
        """Whoever started it or, if the bot did, made its first guess."""
        guessers = (turn.move.player for turn in self.turns_of(Act.GUESS))
        return self.start.player or next(guessers, NOBODY)

    @property
    def anyone_may_stop(self) -> bool:
        """That is so once it is won or abandoned, even if someone has looked at it since."""
        acts = [turn.move.act for turn in self.turns if turn.move.act is not Act.WAKE]
        return self.decided or acts[-1:] == [Act.PAUSE] or self.owner <= NOBODY

    @property
    def holds_channel(self) -> bool:
        """Says whether chat reaches it, and no other game can start there."""
        return self.shared and self.has_channel and not self.over

    @property
    def deadline(self) -> Turn | None:
        """The move that the clock makes, and when, unless a player moves first."""
        return None if self.over else self.clock_turn()

    @property
    def scores(self) -> list[Score]:
        """There is one for each player who has not been forgotten, once the result is settled."""
        settled = self.over or self.decided
        return [each for each in self.final_scores() if each.player > NOBODY] if settled else []
