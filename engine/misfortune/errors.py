"""The engine states facts. Sentences are made of them elsewhere, in the reader's language."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(eq_default=False)
class MisfortuneError(Exception):
    """Something was refused. The class says why, and its fields hold the details."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)

    def __str__(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in vars(self).items())


class FreeGuess(MisfortuneError):
    """The guess is no move, and costs nothing."""
