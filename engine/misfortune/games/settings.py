"""How a server likes to play. The defaults need no visit to the panel."""

from dataclasses import dataclass
from enum import Enum, auto

from misfortune.hangman.game import House
from misfortune.hangman.par import PAR_FOR_A_SPARE_LIFE
from misfortune.vocab.language import LISTS
from misfortune.vocab.letters import fold


class ReplyTo(Enum):
    NOBODY = auto()
    BOT = auto()
    SOMEONE_ELSE = auto()


@dataclass(frozen=True)
class Settings:
    channels: tuple[int, ...] = ()  # where games may start; empty for anywhere
    house: House = House.LARGEST
    list_name: str = "common"
    spare_lives: int | None = None  # beyond par + 1; None for one to every three of par
    wait: int = 0  # seconds between one player's guesses
    replies_only: bool = False  # chat is a guess only as a reply to the bot
    bare_uploads: bool = True
    plain: bool = False  # boards for screen readers
    deals_spins: bool = False  # by itself, in the daily's channel
    daily_channel: int | None = None  # where the daily is announced
    daily_hour: int = 9  # in the time zone
    daily_role: int | None = None  # that the announcement pings
    time_zone: str = "UTC"

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        """A thread goes with its channel, and where the bot deals spins, so may anyone."""
        listed = channel_id in self.channels or parent_id in self.channels
        return listed or not self.channels or channel_id == self.spin_channel

    def list_for(self, asked: str | None, *, names_language: bool) -> str:
        """Someone who names only a language wants its words, and not the server's own list."""
        if asked:
            return fold(asked)
        return (
            Settings.list_name if names_language and self.list_name not in LISTS else self.list_name
        )

    def heeds(self, reply_to: ReplyTo) -> bool:
        """Says whether a line of chat can be a guess. A "k" in reply to a friend never is."""
        return reply_to is ReplyTo.BOT or (reply_to is ReplyTo.NOBODY and not self.replies_only)

    @property
    def spin_channel(self) -> int | None:
        """Where the bot deals spins by itself, if it does."""
        return self.daily_channel if self.deals_spins else None

    @property
    def least_ranked_par(self) -> int:
        """With a lower par, these spare lives are more than is fair, and the game is unranked."""
        return PAR_FOR_A_SPARE_LIFE * (self.spare_lives or 0)
