"""The rules of every game, as plain values and functions. docs/library.md shows how to call it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from misfortune.api import FreeGuess, MisfortuneError, deal, guess, par, solve_grid

__all__ = ["FreeGuess", "MisfortuneError", "deal", "guess", "par", "solve_grid"]


def __getattr__(name: str) -> Any:
    """Loads the public functions on first use, so that solving a grid does not load hangman."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("misfortune.api"), name)
