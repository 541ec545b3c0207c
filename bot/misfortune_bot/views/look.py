"""How the bot speaks in one server."""

import re
from dataclasses import dataclass

from misfortune.games.settings import Settings


@dataclass(frozen=True)
class Look:
    prefix: str
    reads_chat: bool
    settings: Settings

    def heading(self, emoji: str, text: str) -> str:
        return f"**{text}**" if self.settings.plain else f"**{emoji} {text}**"

    def command(self, words: str) -> str:
        """A command as it can be given here, such as `!misfortune 5`."""
        if self.reads_chat:
            return f"{self.prefix}{words}"
        return "/" + re.sub(r"^misfortune \d.*", "misfortune play", words)
