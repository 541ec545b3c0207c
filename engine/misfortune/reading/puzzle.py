"""`read`, which Discord, the terminal and the library all call. Nothing is solved here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import BAD_GRID, BAD_WORDS, MAX_WORD, UNREADABLE, FormatError
from misfortune.grids.grid import Grid
from misfortune.grids.solution import Reading, lying_in
from misfortune.reading import formats
from misfortune.reading.entries import SPACES, most
from misfortune.reading.grid import MAX_LINES, MAX_TEXT, Likeness, read_grid
from misfortune.reading.inputs import SHEETS, Input, NotText, Role
from misfortune.reading.words import read_words
from misfortune.vocab.letters import dotless, looks_turkish
from misfortune.vocab.wordlist import SHORT_LIST, Some, WordList

Look = Callable[[Input, Grid | None, bool, Budget], Reading]
"""Reads a picture, and its printed words if asked. Letters that are given replace its own."""


def read(
    grid: Input,
    words: Input | None,
    budget: Budget,
    *,
    strict: bool = False,
    skip_long: bool = False,
    look: Look | None = None,
    corrects: Input | None = None,
) -> Reading:
    """Returns the grid with the words that came, or else with its own. It raises a `FormatError`.

    A strict grid must start with its size. One that `corrects` a picture replaces its letters.
    """
    with _as_format_error(words, in_list=True):
        blank = words and words.suffix not in SHEETS and not words.decoded.text.strip()
    with _as_format_error(grid):
        if look and grid.is_picture:
            reading = look(grid, None, not words, budget)
        else:
            reading = _written(grid, _text(grid), strict, not words, budget)
    if look and corrects:
        with _as_format_error(corrects):
            reading = look(corrects, reading.grid, not words, budget)
    if not words or blank:  # An empty list is no error in the format: no word is found.
        return reading._replace(words=WordList([])) if blank else reading
    with _as_format_error(words, in_list=True):
        found = _listed(words, reading.grid, skip_long, budget)
    sample = "".join(found.words[:: len(found.words) // 1000 + 1])
    if not reading.from_picture and looks_turkish(sample):
        # The grid's capital I must be the same letter as the list's.
        reading = _written(grid, dotless(_text(grid)), strict, False, budget)
    return reading._replace(words=found)


def arrange(own: Sequence[Input], earlier: Sequence[Input]) -> tuple[Input | None, Input | None]:
    """Returns the grid and the words. The message replied to makes up what the first ones lack."""
    mine, theirs = ([each for each in sent if each.role != Role.WORDS] for sent in (own, earlier))
    grid = max(mine, key=likeness) if mine[1:] else next(iter(mine), None)
    like = likeness(grid) if grid and earlier else Likeness()
    is_sure = like.sized or like.picture or like.spaced or (like.even and grid and not grid.name)
    if earlier and not is_sure:
        grid, own = max(theirs, key=likeness, default=grid), [*own, *earlier]
    return grid, next((each for each in own if each is not grid and each.role != Role.GRID), None)


def is_classic(sent: Input) -> bool:
    with suppress(MisfortuneError):
        return read_grid(_text(sent), strict=True).classic
    return False


def likeness(sent: Input) -> Likeness:
    with suppress(MisfortuneError):
        return Likeness(picture=True) if sent.is_picture else Likeness.of(_text(sent))
    return Likeness()


def _text(sent: Input) -> str:
    if (tables := formats.structured(sent)) is None:
        return formats.RULE.sub("", sent.decoded.text[: 2 * MAX_TEXT])
    rows = chain.from_iterable(chain(islice(each.rows, each.headed, None), [[]]) for each in tables)
    return "\n".join(",".join(row) for row in islice(rows, MAX_LINES))


def _written(sent: Input, text: str, strict: bool, own_words: bool, budget: Budget) -> Reading:
    """Takes for the grid's own list each other paragraph that has half of its words in the grid."""
    grid, rest, sized = read_grid(text, strict=strict, typed=not sent.name)
    paragraphs: dict[str, list[str]] = {}
    for paragraph in rest if own_words else ():
        with suppress(MisfortuneError):
            paragraphs[paragraph] = read_words(Input.typed(paragraph)).words
    found = lying_in(grid, sorted({*chain(*paragraphs.values())}), budget) if paragraphs else set()
    # A letter that stands alone is from another grid, such as this one's solution.
    listed = [
        paragraph
        for paragraph, words in paragraphs.items()
        if not most(word not in found for word in words) and min(map(len, words)) > 1
    ]
    words = read_words(Input.typed("\n".join(listed))) if listed else None
    left_out = Some.of([line for each in rest if each not in listed for line in each.split("\n")])
    words = words and words._replace(others={})
    return Reading(sent.name, grid, words, sized and not words, left_out, sent.decoded.encoding)


def _listed(sent: Input, grid: Grid, skip_long: bool, budget: Budget) -> WordList:
    """Where most lines have a space, they are phrases only if half of them are in the grid."""
    found = read_words(sent, MAX_WORD, skip_long=skip_long, budget=budget)
    spaced = not sent.choice.way and most(" " in word for word in found.others.get("", ()))
    doubtful = spaced and SPACES in found.others and not (found.clues or found.words[SHORT_LIST:])
    if doubtful and 2 * len(lying_in(grid, found.words, budget)) < len(found.words):
        return _listed(replace(sent, choice=sent.choice.choosing(SPACES)), grid, skip_long, budget)
    return found


@contextmanager
def _as_format_error(sent: Input | None, in_list: bool = False) -> Iterator[None]:
    """Turns a reader's error into the format's own, with the cause inside."""
    try:
        yield
    except (OutOfTime, FormatError):
        raise
    except MisfortuneError as error:
        unreadable = isinstance(error, NotText | formats.TooLarge)
        status = UNREADABLE if unreadable else BAD_WORDS if in_list else BAD_GRID
        raise FormatError(status, error, sent.name if sent else "", in_list) from None
