"""The rules of every game, as plain values and functions. docs/library.md shows how to call it."""

# ruff: noqa: F403, F405
from importlib import import_module
from typing import TYPE_CHECKING, Any

from misfortune.errors import FreeGuess, MisfortuneError

if TYPE_CHECKING:
    from misfortune.api import *

__all__ = [
    "FreeGuess",
    "MisfortuneError",
    "best_letter",
    "candidates",
    "deal",
    "families",
    "guess",
    "par",
    "solve_grid",
    "words",
]


def __getattr__(name: str) -> Any:
    """Loads the public functions on first use, so that solving a grid does not load hangman."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("misfortune.api"), name)
