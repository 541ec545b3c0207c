"""What workers run to tell a grid from a word list, to read them, and to solve them."""

import pickle
from typing import NamedTuple, NewType

from misfortune.budget import Budget
from misfortune.grids import classic
from misfortune.grids.reader import Likeness, likeness
from misfortune.grids.reading import File, Reading, read_puzzle
from misfortune.grids.search import MODES, allows
from misfortune.grids.solution import Options, Solution, solve
from misfortune_bot.locales import Refusal, ngettext, notes
from misfortune_bot.media import tiles
from misfortune_bot.media.text import Upload, decode
from misfortune_data.words import grid_words

TOP = 10
MAX_LISTING = 8 * 2**20  # bytes; Discord takes 10 MiB
SEARCH_SHARE = 0.8  # of the budget; the rest is for writing and drawing

PackedReading = NewType("PackedReading", bytes)
"""A `Reading` between two jobs. Unpacking a million words would stall the bot itself."""


class Answer(NamedTuple):
    best: str  # empty if no word was found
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
        return likeness(decode(upload.data).text, pasted=upload.pasted)
    except Refusal:
        return Likeness()


def read(grid: Upload, words: Upload | None, lenient: bool, budget: Budget) -> PackedReading:
    reading = read_puzzle(
        _file(grid), _file(words) if words else None, lenient=lenient, budget=budget
    )
    return PackedReading(pickle.dumps(reading))


def answer(packed: PackedReading, options: Options, budget: Budget) -> Answer:
    reading: Reading = pickle.loads(packed)
    grid, words = reading.grid, reading.words.words if reading.words else grid_words()
    solution = solve(grid, words, options, budget.share(SEARCH_SHARE))
    return Answer(
        best=solution.best.word if solution.best else "",
        top={word: solution.points[word] for word in solution.ranking[:TOP]},
        found=len(solution.ranking),
        ties=notes.some(solution.ties),
        not_found=solution.not_found or [],
        summary=notes.summary(reading, solution),
        notes=notes.notes(reading, solution),
        modes=[mode for mode in MODES if allows(mode, grid)],
        picture=tiles.draw(grid, solution.best_path, solution.language),
        alt_text=tiles.alt_text(grid, solution.best_path),
        listing=_listing(solution),
        best_name=classic.best_name(reading.name),
        best_file=classic.best_file(solution).encode(),
    )


def _file(upload: Upload) -> File:
    try:
        text, encoding = decode(upload.data)
        return File(upload.name, text, upload.pasted, encoding)
    except Refusal as error:
        raise classic.UnreadableFile(error, upload.name) from None


def _listing(solution: Solution) -> bytes:
    listing = classic.listing(solution).encode()
    if len(listing) <= MAX_LISTING:
        return listing
    kept = listing[: listing.rindex(b"\n---", 0, MAX_LISTING) + 1]
    rest = ngettext(
        "and {count} more, too many to attach",
        "and {count} more, too many to attach",
        len(solution.finds) - kept.count(b"\n"),
    )
    return kept + f"{rest}\n\n{classic.verdict(solution)}\n".encode()
