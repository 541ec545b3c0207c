"""Telling a grid from a word list, and solving it."""

from functools import cache
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids import report
from misfortune.grids.errors import UnreadableFile
from misfortune.grids.reader import Likeness, likeness, read_grid
from misfortune.grids.search import MODES, allows
from misfortune.grids.solution import File, Options, Solution, solve
from misfortune.words.reader import WordList
from misfortune_bot.files import decode
from misfortune_bot.views import tiles
from misfortune_data.words import grid_words

TOP = 10
MAX_LISTING = 8 * 2**20  # bytes; Discord takes 10 MiB
SEARCH_SHARE = 0.8  # of the budget; the rest is for writing and drawing


class Upload(NamedTuple):
    name: str
    data: bytes
    pasted: bool = False


class Answer(NamedTuple):
    verdict: str
    top: dict[str, int]
    found: int
    ties: str
    not_found: list[str]
    summary: str
    notes: list[str]
    modes: list[str]  # that this grid can be searched in
    picture: bytes
    alt_text: str
    listing: bytes
    best_name: str
    best_file: bytes


def resemblance(upload: Upload, _budget: Budget) -> Likeness:
    try:
        return likeness(decode(upload.data))
    except MisfortuneError:
        return Likeness()


def is_well_formed(upload: Upload, _budget: Budget) -> bool:
    try:
        read_grid(decode(upload.data), pasted=upload.pasted)
    except MisfortuneError:
        return False
    return True


def answer(grid: Upload, words: Upload | None, options: Options, budget: Budget) -> Answer:
    solution = solve(
        _file(grid), _file(words) if words else bundled_words(), options, budget.share(SEARCH_SHARE)
    )
    path = solution.best.path if solution.best else ()
    return Answer(
        verdict=report.verdict(solution),
        top={word: solution.points[word] for word in solution.ranking[:TOP]},
        found=len(solution.ranking),
        ties=report.some(solution.ties),
        not_found=solution.not_found or [],
        summary=report.summary(solution),
        notes=report.notes(solution),
        modes=[mode for mode in MODES if allows(mode, solution.grid)],
        picture=tiles.draw(solution.grid, path, options.language),
        alt_text=tiles.alt_text(solution.grid, path),
        listing=_listing(solution),
        best_name=report.best_name(grid.name),
        best_file=report.best_file(solution).encode(),
    )


def _file(upload: Upload) -> File:
    try:
        return File(upload.name, decode(upload.data), upload.pasted)
    except MisfortuneError as error:
        raise UnreadableFile(f"{upload.name}: {error}") from None


@cache
def bundled_words() -> WordList:
    return WordList(grid_words())


def _listing(solution: Solution) -> bytes:
    listing = report.listing(solution).encode()
    if len(listing) <= MAX_LISTING:
        return listing
    kept = listing[: listing.rindex(b"\n---", 0, MAX_LISTING) + 1]
    rest = len(solution.finds) - kept.count(b"\n")
    return kept + f"and {rest:,} more, too many to attach\n\n{report.verdict(solution)}\n".encode()
