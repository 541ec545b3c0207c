"""How a server likes to play. The defaults need no visit to the panel."""

from dataclasses import dataclass

from misfortune.hangman.game import House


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
    daily_channel: int | None = None  # where the daily is announced
    daily_hour: int = 9  # UTC

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        """A thread goes with its channel."""
        return not self.channels or channel_id in self.channels or parent_id in self.channels

    def heeds(self, *, to_bot: bool) -> bool:
        """Says whether chat can be a guess, given whether it is a reply to the bot."""
        return to_bot or not self.replies_only
