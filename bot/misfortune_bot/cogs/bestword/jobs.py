"""What a worker runs: it sorts out what was sent, reads it, solves it and writes the answer."""

import pickle
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import PurePath
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids import classic
from misfortune.grids.classic import FormatError
from misfortune.grids.games import GAMES, LENGTH, games_by_shape
from misfortune.grids.search import AROUND, Find, allows
from misfortune.grids.solution import Options, Reading, Solution, solve_puzzle
from misfortune.reading.grid import OnlyWords
from misfortune.reading.inputs import Input
from misfortune.reading.puzzle import arrange, is_classic, likeness, read
from misfortune.vocab.wordlist import SHORT_LIST
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.cogs.bestword.rerun import BUNDLED, FAMILIAR, HINT, SKIPS_LONG, Rerun
from misfortune_bot.dictionaries import dictionary, familiar
from misfortune_bot.locales import Refusal, _, ngettext, notes, number, some
from misfortune_bot.media.drawing import encoded
from misfortune_bot.media.pictures import look
from misfortune_bot.media.tiles import PAGE, alt_text, draw_answer

ARROWS = {step: f"{arrow}\ufe0f" for step, arrow in zip(AROUND, "➡↘⬇↙⬅↖⬆↗", strict=True)}
MAX_TEXT = 3650  # Discord takes 4,000 characters on a card, and a note may be added.
MAX_LETTERS = 1700  # on a card, which is enough for a grid of 40 x 40
MAX_LISTING = 8 * 2**20  # bytes, which any server takes
SEARCH_SHARE = 0.8  # of the budget; the rest is for writing and drawing


class Answer(NamedTuple):
    """This is all that a card shows of a solution, which is too large to leave the worker."""

    options: Options  # as they came out
    games: list[str]  # that this grid can be searched as
    likely: list[str]  # that have a board of its shape, if none was named
    readings: dict[str, str]  # of its words, that can be chosen
    turns: dict[str, Rerun]  # that lead to other words, by their labels
    small_print: str
    letters: str  # as read from a picture
    found: str  # empty if no word was
    verdict: str
    alt_text: str
    files: dict[str, bytes]  # The picture is first.


class JobResult(NamedTuple):
    rerun: Rerun  # with the keys of the uploads that were taken
    result: Answer | MisfortuneError
    reading: bytes = b""  # pickled, since unpacking a million words would stall the bot itself
    looks_swapped: bool = False
    typed: str = ""  # a grid that was refused


def holds_a_grid(own: list[Input], theirs: list[Input], _budget: Budget) -> bool:
    """Says whether an upload is in the classic format, or replies to what looks like a grid."""
    likes = (each.sized or each.spaced or each.even for each in map(likeness, theirs))
    return any(map(is_classic, own)) or any(likes)


def read_and_solve(
    own: list[Input], earlier: list[Input], picture: Input | None, rerun: Rerun, budget: Budget
) -> JobResult:
    """Solves what was sent. `picture` is the one whose letters the rerun's grid corrects."""
    grid, words = arrange(own, earlier)
    if not (picture and grid and grid.key == rerun.grid):
        picture, rerun = None, rerun._replace(picture="")
    rerun = rerun._replace(grid=grid.key if grid else "").with_words(words.key if words else "")
    if not grid:
        lack = _("I see no grid in that message. Attach a picture or a file, or type its rows.")
        return JobResult(rerun, OnlyWords() if words else Refusal(lack))
    if words and rerun.choice.way != BUNDLED:
        words = replace(words, choice=rerun.choice)
    skip_long = SKIPS_LONG in rerun.flags
    try:
        reading = read(grid, words, budget, skip_long=skip_long, look=look, corrects=picture)
    except MisfortuneError as error:
        if not isinstance(error, FormatError) or error.status != classic.BAD_GRID:
            return JobResult(rerun, error)
        if isinstance(error.cause, OnlyWords) and not words:
            return JobResult(rerun._replace(grid="").with_words(grid.key), error.cause)
        swapped = bool(words and likeness(words) > likeness(grid))
        return JobResult(rerun, error, b"", swapped, "" if grid.name else grid.decoded.text)
    if grid.is_picture:
        picture, rerun = grid, rerun._replace(picture=grid.key)
    return solve_read(reading, picture, rerun, budget)._replace(reading=pickle.dumps(reading))


def solve_read(
    reading: Reading | bytes, picture: Input | None, rerun: Rerun, budget: Budget
) -> JobResult:
    """Solves what has been read. `picture` is the one that it came from, if that is at hand."""
    puzzle = pickle.loads(reading) if isinstance(reading, bytes) else reading
    try:
        return JobResult(rerun, _answer(puzzle, picture, rerun, budget))
    except MisfortuneError as error:
        return JobResult(rerun, error)


def _answer(reading: Reading, original: Input | None, rerun: Rerun, budget: Budget) -> Answer:
    readings = notes.other_readings(reading.words) if reading.words else {}
    if reading.words and rerun.choice.way == BUNDLED:
        reading, readings = reading._replace(words=None), {"": _("Its own words")} | readings
    elif reading.words:
        readings[BUNDLED] = _("Use the bundled list")
    is_long = not reading.words or len(reading.words.words) > SHORT_LIST
    known = familiar(rerun.options.language) if is_long else frozenset()
    start, hidden = rerun.page * PAGE, HINT in rerun.flags
    solve = partial(solve_puzzle, reading, rerun.options, dictionary, budget.share(SEARCH_SHARE))
    solution = solve(known if known and FAMILIAR in rerun.flags else None, start + PAGE + 1)
    options, ranking = solution.options, solution.ranking
    plain = next((find for find in ranking if find.word in known), None)
    if known and options.swaps and not plain:  # It may be far below the few that were found.
        plain = solve(known, 1).best
    whole = solution.placed if options.mode != "boggle" else []
    finds = whole or ranking[start : start + PAGE]

    picture = draw_answer(reading, solution, finds, original)
    files = {
        "grid.jpg" if picture.format else "grid.png": encoded(picture, picture.format or "PNG"),
        (name := _best_name(reading.name)): classic.best_file(solution).encode(),
    } | ({"finds.txt": _listing(solution)} if reading.classic else {})
    small_print, letters = _small_print(reading, solution), _as_read(reading, name)
    missing = _missing(solution, MAX_LETTERS + 200 - len(letters), budget.share(0.1))
    verdict = lines((_hint if hidden and ranking else _headline)(solution, plain), missing)
    found, places = _found(solution, finds, MAX_TEXT - len(small_print + letters + verdict))
    marked = finds[0] if finds and not hidden else Find("", ())
    return Answer(
        options=options,
        games=[name for name, rules in GAMES.items() if allows(rules.mode, reading.grid)],
        likely=games_by_shape(reading.grid) * (is_long and not (options.game or reading.classic)),
        readings=readings,
        turns=_turns(rerun, not whole and len(ranking) > start + PAGE, plain),
        small_print=small_print,
        letters=letters,
        found=f"||{found}||" if hidden and found else found,
        verdict=verdict,
        alt_text=alt_text(solution.grid.with_letters(solution.swaps(marked)), marked.path),
        files=files | places,
    )


def _turns(rerun: Rerun, more: bool, plain: Find | None) -> dict[str, Rerun]:
    turns = {}
    if rerun.page:
        turns[_("Previous")] = rerun._replace(page=rerun.page - 1)
    if more:
        turns[_("Next")] = rerun._replace(page=rerun.page + 1)
    if FAMILIAR in rerun.flags:
        turns[_("All words")] = rerun.flagged(FAMILIAR, False)
    elif plain:
        turns[_("Familiar words")] = rerun.flagged(FAMILIAR)
    return turns


def _small_print(reading: Reading, solution: Solution) -> str:
    summary = notes.summary(reading, solution)
    summary = summary if reading.words else _("{read} (the bundled list)", read=summary)
    first = dotted(notes.game_name(solution.options.mode_as_game), summary)
    return lines(*(small(literal(note)) for note in [first, *notes.notes(reading, solution)]))


def _as_read(reading: Reading, file: str) -> str:
    """Shows a picture's letters. **Fix letters** takes them from here, even after a restart."""
    if not reading.from_picture:
        return ""
    letters, doubts = notes.letters_read(reading), notes.doubts(reading)
    if len(letters) > MAX_LETTERS:
        return lines(_("The letters as read are in {file}.", file=literal(file)), doubts)
    return lines(_("**Letters as read**"), f"```\n{letters}\n```", doubts)


def _headline(solution: Solution, plain: Find | None) -> str:
    """Names the winner, its ties, and the best familiar word."""
    best, scoring = solution.best, solution.options.rules.scoring or notes.game_name(LENGTH)
    if not best:
        return "### " + dotted(_("No word found"), scoring)
    word, count = literal(solution.spelt(best.word)), solution.worth(best)
    verdict = ngettext(
        "Best word is {word} with {count} point",
        "Best word is {word} with {count} points",
        count,
        word=word,
    )
    ties = some(list(map(solution.spelt, solution.ties[:3])), len(solution.ties))
    tied = ties and _("Tied with {words}", words=literal(ties))
    other = _scored(solution, plain) if plain and plain != best else ""
    beside = other and _("Best familiar word: {word}", word=other)
    key = _("Change each blue tile to the letter shown.") if solution.options.swaps else ""
    return lines(f"### {dotted(verdict, scoring)}", small(tied), beside, small(key))


def _hint(solution: Solution, plain: Find | None) -> str:
    """Says how many words there are, unless swaps leave that unknown, and where one starts."""
    word, path = plain or solution.ranking[0]
    lengths = Counter(() if solution.options.swaps else map(len, solution.points))
    counts = (
        ngettext("{count} letter", "{count} letters", length).replace(" ", "\xa0") + f"\xa0×{count}"
        for length, count in sorted(lengths.items())
    )
    start = ngettext(
        "A good word of {count} letter starts at {place}.",
        "A good word of {count} letters starts at {place}.",
        len(solution.spelt(word)),
        place=notes.where(path[0]),
    )
    return lines("### " + dotted(_("Hint"), solution.options.rules.scoring), dotted(*counts), start)


def _scored(solution: Solution, find: Find) -> str:
    return f"{literal(solution.spelt(find.word))}\xa0**{number(solution.worth(find))}**"


def _found(solution: Solution, finds: list[Find], room: int) -> tuple[str, dict[str, bytes]]:
    """Returns the words found. Places that the card has no room for come as a file."""
    scored = [_scored(solution, find) for find in finds]
    count = 0 if solution.options.swaps else len(solution.ranking)
    total = small(ngettext("{count} word found", "{count} words found", count)) if count else ""
    if solution.options.mode == "boggle":  # The picture has their paths.
        return lines(dotted(*scored), total), {}
    scored = list(map(dotted, scored, map(_place, finds)))
    fitting = sum(size < room - 50 for size in accumulate(len(line) + 1 for line in scored))
    whole = "".join(dotted(solution.spelt(find.word), _place(find)) + "\n" for find in finds)
    overflow = {"places.txt": whole.encode()} if finds[fitting:] else {}
    return lines(*scored[:fitting], total), overflow


def _place(find: Find) -> str:
    """Gives the first cell and the direction."""
    arrows = (ARROWS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(find.path[:2]))
    return " ".join([notes.where(find.path[0]), *arrows])


def _missing(solution: Solution, room: int, budget: Budget) -> str:
    if not (words := list(map(solution.spelt, solution.not_found or ()))):
        return ""
    advice = notes.freer_mode(solution, lambda o: f"**{notes.game_name(o.mode_as_game)}**", budget)
    fitting = sum(size < room for size in accumulate(len(word) + 2 for word in words))
    return lines(_("**Not found**"), literal(some(words[: fitting or 1], len(words))), advice)


def _best_name(grid_name: str) -> str:
    """Returns the `best_` file's name, in the few characters that Discord leaves alone."""
    path = PurePath(grid_name)
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode()
    stem = re.sub(r"[^\w.-]+", "_", plain).strip("_.-") or "grid"
    return f"best_{stem}{path.suffix if path.suffix.lower() in ('.txt', '.csv') else '.txt'}"


def _listing(solution: Solution) -> bytes:
    listing = classic.listing(solution).encode()
    if len(listing) <= MAX_LISTING:
        return listing
    kept = listing[: listing.rindex(b"\n---", 0, MAX_LISTING) + 1]
    rest = _("The rest are too many to attach.")
    return kept + f"{rest}\n\n{classic.verdict(solution)}\n".encode()
