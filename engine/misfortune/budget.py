"""The time that a search may take."""

import math
import time
from collections.abc import Callable

from misfortune.errors import MisfortuneError


class OutOfTime(MisfortuneError):
    """The budget ran out."""


class Budget:
    """Starts running when made. Nothing can stop a search from outside, so each one asks."""

    def __init__(
        self, seconds: float = math.inf, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._deadline = clock() + seconds

    @property
    def left(self) -> float:
        return self._deadline - self._clock()

    def share(self, fraction: float) -> "Budget":
        """Returns a budget for that part of the time that is left."""
        return Budget(self.left * fraction, self._clock)

    def check(self) -> None:
        if self.left <= 0:
            raise OutOfTime
