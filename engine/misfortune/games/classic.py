"""The channel's hangman, in which anyone there may guess."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.games.hangman import Hangman, restore_game, save_game, with_answer
from misfortune.games.match import PAUSE_AFTER, Attempt, Decision, Saved, Start, Turn
from misfortune.hangman import points
from misfortune.hangman.game import AlreadyTried, House, Misspelt
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune.hangman.points import Handicap
from misfortune.hangman.review import check_hint
from misfortune.moves import NOBODY, Act, Move
from misfortune.vocab.language import LISTS

AFTER_TWO_MISSES = 10  # seconds that one player then waits, unless someone else guesses
FREE_GUESSES_KEPT = 50  # repeats, or misspellings, in one game, since each is stored


class MustWait(FreeGuess):
    """The server has a wait between one player's guesses."""

    seconds: int


class TwoMisses(FreeGuess):
    """The player has missed twice running, and others are playing."""

    seconds: int


class NotPlaying(MisfortuneError):
    """Someone who has not guessed asked for a hint."""


class Terms(NamedTuple):
    """What a player asked for. What they left out follows the server's settings."""

    length: int | None = None
    lives: int | None = None
    house: House | None = None
    list_name: str | None = None
    language: str | None = None  # its code
    spin: bool = False

    @classmethod
    def load(cls, stored: Sequence[Any]) -> Self:
        terms = cls(*stored)
        return terms._replace(house=terms.house and House(terms.house))


@dataclass(frozen=True)
class Classic(Hangman):
    kind = "classic"

    terms: Terms = Terms()  # noqa: RUF009

    @property
    def handicap(self) -> Handicap | None:
        """What keeps the game from earning points, if anything does."""
        if not self.start.guild_id:
            return Handicap.NO_SERVER
        if self.start.list_name not in LISTS:
            return Handicap.OWN_LIST
        return points.handicap(self.game)

    @property
    def ranked(self) -> bool:
        return self.handicap is None

    @property
    def misspellings(self) -> int:
        return len(self.turns_of(Act.MISSPELT))

    def hears(self, chat: str) -> bool:
        return self.game.hears(chat)

    def overhear(self, attempt: Attempt, chat: str) -> Decision:
        if self.paused:
            return None
        if self.hears(chat):
            try:
                return self.guess(attempt, chat)
            except AlreadyTried:
                return None
        return self._nudge(attempt.player, chat)

    def _nudge(self, player: int, chat: str) -> Move | None:
        """A word that fits may be mere chat, so its writer is only told how to guess it.

        That is done once. But "hello" fits a blank board, so it is done again when a letter shows.
        """
        shown = any(self.game.answers.values())
        fits = self.game.resembles(chat) if shown else self.game.fits(chat)
        if fits and all(turn.move.shown < shown for turn in self.turns_of(Act.NUDGE)):
            return Move(Act.NUDGE, player, shown=int(shown))
        return None

    def guess(self, attempt: Attempt, text: str) -> Decision:
        try:
            guess = self.game.check(text, self.start.list_name)
        except AlreadyTried as repeat:
            self._check_wait(attempt)
            if len(self._repeats) >= FREE_GUESSES_KEPT:
                raise
            # The board says so: in a crowd, a reply to each repeat would hold the board up.
            return Move(Act.WAKE, attempt.player, repeat.guess)
        except Misspelt:
            if self.misspellings >= FREE_GUESSES_KEPT:
                raise
            return Move(Act.MISSPELT, attempt.player)
        self._check_wait(attempt)
        self._check_turn(attempt)
        return with_answer(self.game, guess, attempt.player, PERFECT_SECONDS)

    def check_hint(self, player: int) -> None:
        """A hint costs everyone their points, so a passer-by may not take one."""
        check_hint(self.game)
        if player not in (self.owner, *(move.player for move in self.game.guesses)):
            raise NotPlaying

    def hint(self, attempt: Attempt, letter: str) -> Move | None:
        """Notes that a hint was given. The game may have moved on while it was worked out."""
        self.check_hint(attempt.player)
        letter = self.game.check(letter)
        given = any(turn.move.guess == letter for turn in self.turns_of(Act.HINT))
        return None if given else Move(Act.HINT, attempt.player, letter)

    @property
    def _repeats(self) -> list[Turn]:
        return [turn for turn in self.turns_of(Act.WAKE) if turn.move.guess]

    def _check_wait(self, attempt: Attempt) -> None:
        """Keeps one player from taking every turn, where the server has set a wait."""
        tries = [*self.turns_of(Act.GUESS), *self._repeats]
        last = max((t.at for t in tries if t.move.player == attempt.player), default=-math.inf)
        wait = attempt.settings.wait
        if wait and not self.game.cornered and (left := last + wait - attempt.at) > 0:
            raise MustWait(math.ceil(left))

    def _check_turn(self, attempt: Attempt) -> None:
        """Keeps one player from burning the lives that others are playing with."""
        guesses, me = self.turns_of(Act.GUESS), attempt.player
        if (
            self.game.cornered
            or [(t.move.player, t.move.shown) for t in guesses[-2:]] != [(me, 0)] * 2
        ):
            return
        seen = {self.start.player: self.start.at} | {t.move.player: t.at for t in guesses}
        company = any(
            attempt.at - at < PAUSE_AFTER for who, at in seen.items() if NOBODY < who != me
        )
        if company and (left := guesses[-1].at + AFTER_TWO_MISSES - attempt.at) > 0:
            raise TwoMisses(math.ceil(left))

    def saved(self) -> Saved:
        return save_game(self.game, terms=self.terms)

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        game = restore_game(saved)
        as_dealt = game.lexicon.length, None, game.opening.house, start.list_name
        return cls(start, game, Terms.load(saved.opening.get("terms", as_dealt)))
