"""Solves a reading, and makes all that its card will show. It runs in a worker."""

import re
import unicodedata
from pathlib import PurePath
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.grids import classic
from misfortune.grids.grid import Path
from misfortune.grids.puzzle import Missed, Reading, missed, solve_puzzle
from misfortune.grids.search import MODES, allows
from misfortune.grids.solution import Solution
from misfortune.reading.inputs import Input
from misfortune_bot.cogs.bestword.rerun import BUNDLED, Rerun
from misfortune_bot.dictionaries import dictionary
from misfortune_bot.locales import _, ngettext, notes, words
from misfortune_bot.media import puzzles, tiles

TOP = 10
MAX_LISTING = 8 * 2**20  # bytes; Discord takes 10 MiB
SEARCH_SHARE = 0.8  # of the budget; the rest is for writing and drawing


class Word(NamedTuple):
    spelling: str
    points: int
    path: Path = ()  # only for the words of a short list


class Answer(NamedTuple):
    mode: str
    modes: list[str]  # that this grid can be searched in
    words: list[Word]  # best first: all of a short list's, or else the top ten
    found: int
    ties: str
    not_found: list[str]
    missed: Missed | None
    notes: list[str]  # on what was read
    readings: dict[str, tuple[str, str]]  # of its words, that can be chosen
    letters: str  # as read from a picture
    doubts: str
    picture_name: str
    picture: bytes
    alt_text: str
    listing: bytes
    best_name: str
    best_file: bytes


def answer(reading: Reading, rerun: Rerun, original: Input | None, budget: Budget) -> Answer:
    """`original` is the picture that the reading came from, if it is at hand."""
    readings = words.other_readings(reading.words) if reading.words else {}
    if reading.words and rerun.choice.way == BUNDLED:
        reading, readings = reading._replace(words=None), {"": (_("Its own words"), "")} | readings
    elif reading.words:
        readings[BUNDLED] = _("Use the bundled list"), ""
    solution = solve_puzzle(reading, rerun.options, dictionary, budget.share(SEARCH_SHARE))
    spelt = solution.spelt

    shown = dict(solution.placed) or dict.fromkeys(solution.ranking[:TOP], ())
    summary = notes.summary(reading, solution)
    if not reading.words:
        summary = _("{read} (the bundled list)", read=summary)
    picture = puzzles.draw(reading, solution, original)
    is_photo = bool(original and reading.seen and reading.seen.places)
    return Answer(
        mode=solution.options.mode,
        modes=[mode for mode in MODES if allows(mode, reading.grid)],
        words=[Word(spelt(word), solution.points[word], path) for word, path in shown.items()],
        found=len(solution.ranking),
        ties=notes.some(list(map(spelt, solution.ties))),
        not_found=list(map(spelt, solution.not_found or [])),
        missed=missed(solution, budget.share(0.1)),
        notes=[summary, *notes.notes(reading, solution)],
        readings=readings,
        letters=notes.letters_read(reading) if reading.seen else "",
        doubts=notes.doubts(reading),
        picture_name="grid.jpg" if is_photo else "grid.png",
        picture=tiles.encoded(picture, "JPEG" if is_photo else "PNG"),
        alt_text=tiles.alt_text(reading.grid, solution.best_path),
        listing=_listing(solution),
        best_name=classic.best_name(_kept_by_discord(reading.name)),
        best_file=classic.best_file(solution).encode(),
    )


def _kept_by_discord(name: str) -> str:
    """Returns a text file's name in the few characters that Discord leaves alone."""
    path = PurePath(name)
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode()
    stem = re.sub(r"[^\w.-]+", "_", plain).strip("_.-") or "grid"
    return stem + (path.suffix if path.suffix.lower() in (".txt", ".csv") else ".txt")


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
