"""What a worker runs to sort out what was sent, read it and solve it."""

import pickle
from dataclasses import replace
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import MalformedGrid, MissingFile
from misfortune.grids.puzzle import Reading
from misfortune.reading.grid import OnlyWords
from misfortune.reading.inputs import Input
from misfortune.reading.puzzle import arrange, is_classic, likeness, read
from misfortune_bot.cogs.bestword.answer import Answer, answer
from misfortune_bot.cogs.bestword.rerun import BUNDLED, SKIPS_LONG, Rerun
from misfortune_bot.locales import Refusal, _
from misfortune_bot.media.puzzles import look

Sent = dict[str, Input]
"""Inputs by their sources' keys."""


class Outcome(NamedTuple):
    rerun: Rerun  # with the keys of the sources that were taken
    result: Answer | MisfortuneError
    reading: bytes = b""  # pickled, since unpacking a million words would stall the bot itself
    looks_swapped: bool = False
    typed: str = ""  # a grid that was refused


def holds_a_grid(own: list[Input], theirs: list[Input], _budget: Budget) -> bool:
    """Says whether an upload is in the classic format, or replies to what looks like a grid."""
    likes = map(likeness, theirs)
    return any(map(is_classic, own)) or any(
        each.sized or each.spaced or each.even for each in likes
    )


def read_and_solve(
    own: Sent, earlier: Sent, picture: Input | None, rerun: Rerun, budget: Budget
) -> Outcome:
    """Solves what was sent. `picture` is the one whose letters the rerun's grid corrects."""
    grid, words = arrange([*own.values()], [*earlier.values()])
    keys = {id(each): key for key, each in (earlier | own).items()}
    if keys.get(id(grid)) != rerun.grid or not picture:
        picture, rerun = None, rerun._replace(picture="")
    rerun = rerun._replace(grid=keys.get(id(grid), "")).with_words(keys.get(id(words), ""))
    if not grid:
        cause = OnlyWords() if words else Refusal(_("I see no grid in that message."))
        return Outcome(rerun, MissingFile(cause))
    if words and rerun.choice.way != BUNDLED:
        words = replace(words, choice=rerun.choice)
    skip_long = SKIPS_LONG in rerun.flags
    try:
        reading = read(grid, words, budget, skip_long=skip_long, look=look, corrects=picture)
    except MalformedGrid as error:
        if isinstance(error.cause, OnlyWords) and not words:
            return Outcome(rerun._replace(grid="").with_words(rerun.grid), MissingFile(error.cause))
        swapped = bool(words and likeness(words) > likeness(grid))
        return Outcome(rerun, error, b"", swapped, "" if grid.name else grid.decoded.text)
    except MisfortuneError as error:
        return Outcome(rerun, error)
    if grid.is_picture:
        picture, rerun = grid, rerun._replace(picture=rerun.grid)
    return _solve(reading, picture, rerun, budget)._replace(reading=pickle.dumps(reading))


def solve_again(reading: bytes, picture: Input | None, rerun: Rerun, budget: Budget) -> Outcome:
    return _solve(pickle.loads(reading), picture, rerun, budget)


def _solve(reading: Reading, picture: Input | None, rerun: Rerun, budget: Budget) -> Outcome:
    try:
        return Outcome(rerun, answer(reading, rerun, picture, budget))
    except MisfortuneError as error:
        return Outcome(rerun, error)
