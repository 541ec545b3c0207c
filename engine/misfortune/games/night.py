"""A night: several rounds of hangman in a channel, with one scoreboard."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Self

from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.games.classic import Classic
from misfortune.games.hangman import NothingToReview, restore_game
from misfortune.games.match import Attempt, Decision, Saved, Score, Start, Turn, sole_leader
from misfortune.hangman import points
from misfortune.hangman.game import DoesNotFit, Game, House, UnknownWord
from misfortune.moves import NOBODY, Act, Move
from misfortune.vocab.language import LISTS
from misfortune.vocab.lexicon import WordsErased, parse_lexicon

# Seconds after the last guess, once the house is cornered. No rival can cut them short.
TO_NAME = 30
INTERVAL = 12  # seconds between rounds


class BetweenRounds(FreeGuess):
    """The round has ended, and the next has not begun."""


class NotTheWord(FreeGuess):
    """A round of plain hangman has another word."""


class NoSuchRound(MisfortuneError):
    played: int


class NoHintsTonight(MisfortuneError):
    """The players are rivals, so none of them gets help."""


@dataclass(frozen=True)
class Night(Classic):
    """Its `game` is the round in play, or the one that has just ended."""

    kind = "night"

    earlier: tuple[Game, ...] = ()
    later: tuple[Game, ...] = ()
    stopped_by: int | None = None

    @classmethod
    def of(cls, start: Start, rounds: list[Game]) -> Self:
        return cls(start, rounds[0], later=tuple(rounds[1:]))

    @property
    def rounds(self) -> tuple[Game, ...]:
        return *self.earlier, self.game, *self.later

    @property
    def round(self) -> int:
        return len(self.earlier) + 1

    @property
    def plain(self) -> bool:
        """Says whether this round's house has picked its word."""
        return self.game.opening.house is House.FAIR

    @property
    def complete(self) -> bool:
        return self.game.over and not self.later

    @property
    def over(self) -> bool:
        return self.complete or self.stopped_by is not None

    @property
    def decided(self) -> bool:
        return False

    @property
    def ranked(self) -> bool:
        bundled = self.start.guild_id and self.start.list_name in LISTS
        return bool(bundled) and not any(map(points.handicap, self.rounds))

    @property
    def news_at(self) -> int:
        """Each round gets a new board, and so does the result."""
        rounds = (n for n, turn in enumerate(self.turns, 1) if turn.move.act is Act.NEXT)
        return len(self.turns) if self.over else max([super().news_at, *rounds])

    @cached_property
    def standings(self) -> dict[int, int]:
        """Each player's points, the most first."""
        totals: Counter[int] = Counter()
        for game in *self.earlier, self.game:
            totals.update(points.of_round(game))
        return dict(totals.most_common())

    @property
    def winner(self) -> int | None:
        """Whoever stops a night may have chosen their moment, so then no one wins it."""
        scorers = {player: total for player, total in self.standings.items() if total}
        return sole_leader(scorers) if self.complete else None

    def hears(self, chat: str) -> bool:
        """In plain hangman a clue may give the word away at once, so it can be typed at once."""
        return super().hears(chat) or (self.plain and self.game.resembles(chat))

    def overhear(self, attempt: Attempt, chat: str) -> Decision:
        return None if self.game.over else super().overhear(attempt, chat)

    def guess(self, attempt: Attempt, text: str) -> Decision:
        if self.game.over:
            raise BetweenRounds
        try:
            return super().guess(attempt, text)
        except UnknownWord as unknown:  # A round knows only the words that fitted its opening.
            if not self.game.resembles(text):
                raise DoesNotFit(unknown.guess) from None
            raise (NotTheWord if self.plain else unknown) from None

    def check_hint(self, player: int) -> None:
        raise NoHintsTonight

    def to_review(self, round: int | None = None) -> Game:
        """Rivals may still be naming a cornered word, so a round is reviewed once it is over."""
        over = [game for game in self.rounds if game.over]
        if round is not None and over and not 1 <= round <= len(over):
            raise NoSuchRound(len(over))
        if not over or len((game := over[(round or 0) - 1]).lexicon) == 1:
            raise NothingToReview
        return game

    def go_on(self, attempt: Attempt, round: int) -> Move | None:
        due = round == self.round and self.game.over
        return Move(Act.NEXT, attempt.player, self.game.word) if due else None

    def clock_turn(self) -> Turn:
        if self.game.over:
            return Turn(Move(Act.NEXT, NOBODY, self.game.word), self.changed_at + INTERVAL)
        if self.game.cornered:
            return Turn(Move(Act.REVEAL), self.changed_at + TO_NAME)
        return super().clock_turn()

    def played(self, move: Move) -> Self:
        match move.act:
            case Act.STOP:
                return replace(self, stopped_by=move.player)
            case Act.REVEAL:
                return super().played(replace(move, act=Act.STOP))
            case Act.NEXT:
                earlier = *self.earlier, self.game
                return replace(self, earlier=earlier, game=self.later[0], later=self.later[1:])
        return super().played(move)

    def final_scores(self) -> list[Score]:
        winner, ranked = self.winner, self.ranked
        return [Score(p, p == winner, total * ranked) for p, total in self.standings.items()]

    def saved(self) -> Saved:
        """Naming a lexicon of a server's own list has the rounds erased once the night is over."""
        rounds = [[game.lexicon.text, asdict(game.opening)] for game in self.rounds]
        own = self.start.list_name not in LISTS
        return Saved(self.rounds[0].lexicon if own else None, {"rounds": rounds})

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        if "rounds" not in saved.opening:
            raise WordsErased
        rounds = (Saved(parse_lexicon(text), data) for text, data in saved.opening["rounds"])
        return cls.of(start, list(map(restore_game, rounds)))
