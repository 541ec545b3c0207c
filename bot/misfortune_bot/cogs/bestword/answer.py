"""Solves a reading, and makes all that its card will show. It runs in a worker."""

import re
import unicodedata
from collections import Counter
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.grids import classic
from misfortune.grids.games import GAMES, fitting
from misfortune.grids.grid import Cell, Path
from misfortune.grids.puzzle import Missed, Reading, missed, solve_puzzle
from misfortune.grids.search import Find, allows
from misfortune.grids.solution import Options, Solution
from misfortune.reading.inputs import Input
from misfortune.vocab.wordlist import SHORT_LIST
from misfortune_bot.cogs.bestword.rerun import BUNDLED, FAMILIAR, HINT, Rerun
from misfortune_bot.dictionaries import dictionary, familiar
from misfortune_bot.locales import _, ngettext, notes, words
from misfortune_bot.media import puzzles, tiles
from misfortune_bot.media.puzzles import PAGE

LISTING = "finds.txt"
MAX_LISTING = 8 * 2**20  # bytes, which any server takes
SEARCH_SHARE = 0.8  # of the budget; the rest is for writing and drawing


class Word(NamedTuple):
    spelling: str
    points: int
    path: Path
    swaps: dict[Cell, str]


class Answer(NamedTuple):
    options: Options  # as they came out
    games: list[str]  # that this grid can be searched as
    likely: list[str]  # that have a board of its shape, if none was named
    best: Word | None
    best_familiar: Word | None  # if the list is long enough to have obscure words
    words: list[Word]  # of this page, or all of a short list's
    more: bool  # There is another page.
    lengths: Counter[int]  # of all the words found; with swaps they are not known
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
    files: dict[str, bytes]  # The `best_` file is first.


def answer(reading: Reading, rerun: Rerun, original: Input | None, budget: Budget) -> Answer:
    """`original` is the picture that the reading came from, if it is at hand."""
    readings = words.other_readings(reading.words) if reading.words else {}
    if reading.words and rerun.choice.way == BUNDLED:
        reading, readings = reading._replace(words=None), {"": (_("Its own words"), "")} | readings
    elif reading.words:
        readings[BUNDLED] = _("Use the bundled list"), ""
    is_long = not reading.words or len(reading.words.words) > SHORT_LIST
    known = familiar(rerun.options.language) if is_long else frozenset()
    start, grid = rerun.page * PAGE, reading.grid
    solve = partial(solve_puzzle, reading, rerun.options, dictionary, budget.share(SEARCH_SHARE))
    solution = solve(known if known and FAMILIAR in rerun.flags else None, start + PAGE + 1)
    options, ranking = solution.options, solution.ranking

    def shown(find: Find) -> Word:
        return Word(
            solution.spelt(find.word), solution.worth(find), find.path, solution.swaps(find)
        )

    plain = next((find for find in ranking if find.word in known), None)
    if known and options.swaps and not plain:  # It may be far below the few that were found.
        plain = solve(known, 1).best
    whole = solution.placed if options.mode != "boggle" else []
    finds = whole or ranking[start : start + PAGE]
    summary = notes.summary(reading, solution)
    if not reading.words:
        summary = _("{read} (the bundled list)", read=summary)
    is_photo = original and reading.seen and reading.seen.places and options.mode != "boggle"
    picture = puzzles.draw(reading, solution, finds, original)
    files = {
        classic.best_name(_kept_by_discord(reading.name)): classic.best_file(solution).encode()
    }
    return Answer(
        options=options,
        games=[name for name, rules in GAMES.items() if allows(rules.mode, grid)],
        likely=fitting(grid) if is_long and not (options.game or reading.classic) else [],
        best=solution.best and shown(solution.best),
        best_familiar=plain and shown(plain),
        words=list(map(shown, finds)),
        more=not whole and len(ranking) > start + PAGE,
        lengths=Counter(() if options.swaps else (len(find.word) for find in ranking)),
        ties=notes.some(list(map(solution.spelt, solution.ties)), 3),
        not_found=list(map(solution.spelt, solution.not_found or [])),
        missed=missed(solution, budget.share(0.1)),
        notes=[summary, *notes.notes(reading, solution)],
        readings=readings,
        letters=notes.letters_read(reading) if reading.seen else "",
        doubts=notes.doubts(reading),
        picture_name="grid.jpg" if is_photo else "grid.png",
        picture=tiles.encoded(picture, "JPEG" if is_photo else "PNG"),
        alt_text=_alt_text(solution, [] if HINT in rerun.flags else finds),
        files=files | ({LISTING: _listing(solution)} if reading.classic else {}),
    )


def _alt_text(solution: Solution, finds: list[Find]) -> str:
    first = finds[0] if finds else Find("", ())
    return tiles.alt_text(solution.grid.with_letters(solution.swaps(first)), first.path)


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
