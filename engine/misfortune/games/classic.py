"""The channel's hangman, in which anyone there may guess."""

import math
from dataclasses import dataclass

from misfortune.errors import FreeGuess
from misfortune.games.hangman import Hangman, answered
from misfortune.games.match import Attempt, Decision
from misfortune.hangman import points
from misfortune.hangman.game import AlreadyTried
from misfortune.hangman.houses import PERFECT_SECONDS
from misfortune.hangman.points import Handicap
from misfortune.hangman.review import check_hint
from misfortune.moves import Act, Move
from misfortune.words.language import LISTS


class MustWait(FreeGuess):
    """The server has a wait between one player's guesses."""

    seconds: int


@dataclass(frozen=True)
class Classic(Hangman):
    kind = "classic"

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

    def hears(self, chat: str) -> bool:
        return not self.paused and self.game.hears(chat)

    def guess(self, attempt: Attempt, text: str) -> Decision:
        try:
            guess = self.game.check(text)
        except AlreadyTried as repeat:
            # The board says so: in a crowd, a reply to each repeat would hold the board up.
            return Move(Act.WAKE, attempt.player, repeat.guess)
        self._check_wait(attempt)
        return answered(self.game, guess, attempt.player, PERFECT_SECONDS)

    def hint(self, attempt: Attempt, letter: str) -> Move:
        """Notes that a hint was given. The game may have moved on while it was worked out."""
        check_hint(self.game)
        return Move(Act.HINT, attempt.player, self.game.check(letter))

    def _check_wait(self, attempt: Attempt) -> None:
        """Keeps one player from taking every turn."""
        own = [
            t.at for t in self.turns if (t.move.act, t.move.player) == (Act.GUESS, attempt.player)
        ]
        wait = attempt.settings.wait
        if own and wait and not self.decided and (left := own[-1] + wait - attempt.at) > 0:
            raise MustWait(math.ceil(left))
