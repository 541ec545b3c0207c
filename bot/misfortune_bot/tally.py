"""What the bot has done since it last told the log."""

from collections import Counter
from typing import Literal

tally: Counter[Literal["games", "guesses", "errors", "held back"]] = Counter()
