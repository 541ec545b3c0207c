"""What a worker runs to sort out what was sent, read it and solve it."""

import pickle
from contextlib import suppress
from typing import NamedTuple

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids.arranging import Candidate, Role, arrange
from misfortune.grids.classic import MalformedGrid, MissingFile, UnreadableFile, UnreadableWords
from misfortune.grids.reader import Likeness, likeness, read_grid
from misfortune.grids.reading import File, Reading
from misfortune.grids.typed import MIN_SIDE
from misfortune.words.language import ENGLISH, Language
from misfortune_bot.cogs.bestword.answer import Answer, answer
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.cogs.bestword.vocabulary import vocabulary
from misfortune_bot.locales import Refusal, _
from misfortune_bot.media import puzzles
from misfortune_bot.media.pictures import is_picture
from misfortune_bot.media.puzzles import Picture
from misfortune_bot.media.text import Upload

Download = Upload | Refusal
"""A file that could not be had is an error only if it turns out to be needed."""


class Sent(NamedTuple):
    key: str
    role: Role
    download: Download

    @property
    def is_picture(self) -> bool:
        return isinstance(self.download, Upload) and is_picture(self.download.data)


class Outcome(NamedTuple):
    rerun: Rerun  # with the keys of the sources that were taken
    result: Answer | MisfortuneError
    reading: bytes = b""  # pickled, since unpacking a million words would stall the bot itself
    looks_swapped: bool = False


def holds_a_grid(own: list[Download], theirs: list[Download], _budget: Budget) -> bool:
    """Says whether an upload is in the classic format, or replies to what looks like a grid."""
    for file in map(_opened, own):
        with suppress(MisfortuneError):
            if isinstance(file, File) and read_grid(file.text):
                return True
    likes = map(_likeness, map(_opened, theirs))
    return any(like.sized or like.spaced or like.even for like in likes)


def read_and_solve(
    own: list[Sent], earlier: list[Sent], corrected: Picture | None, rerun: Rerun, budget: Budget
) -> Outcome:
    """Solves what was sent. `corrected` is the picture whose letters the rerun's grid corrects."""
    language = rerun.options.language
    files = {sent.key: _opened(sent.download, language) for sent in own + earlier}
    grid, words = arrange(
        *([_candidate(s, files[s.key], language) for s in each] for each in (own, earlier))
    )
    if grid != rerun.grid or not corrected:
        corrected, rerun = None, rerun._replace(picture="")
    rerun = rerun._replace(grid=grid, words=words)
    try:
        reading = _read(files.get(grid), files.get(words), corrected, rerun.lenient, budget)
    except MalformedGrid as error:
        swapped = bool(words) and _likeness(files[words]) > _likeness(files[grid])
        return Outcome(rerun, error, looks_swapped=swapped)
    except MisfortuneError as error:
        return Outcome(rerun, error)
    picture = corrected
    if isinstance(file := files[grid], Picture):
        picture, rerun = file, rerun._replace(picture=grid)
    return _solved(reading, picture, rerun, budget)._replace(reading=pickle.dumps(reading))


def solve_again(reading: bytes, picture: Picture | None, rerun: Rerun, budget: Budget) -> Outcome:
    return _solved(pickle.loads(reading), picture, rerun, budget)


def _solved(reading: Reading, picture: Picture | None, rerun: Rerun, budget: Budget) -> Outcome:
    try:
        original = picture.data if picture else None
        return Outcome(rerun, answer(reading, rerun.options, original, budget))
    except MisfortuneError as error:
        return Outcome(rerun, error)


Opened = File | Picture | UnreadableFile


def _opened(download: Download, language: Language = ENGLISH) -> Opened:
    if isinstance(download, Refusal):
        return UnreadableFile(download)
    try:
        return puzzles.open_file(*download, language)
    except UnreadableFile as error:
        return error


def _likeness(file: Opened) -> Likeness:
    return (
        likeness(file.text) if isinstance(file, File) else Likeness(picture=type(file) is Picture)
    )


def _candidate(sent: Sent, file: Opened, language: Language) -> Candidate:
    like = Likeness() if sent.role in (Role.GRID, Role.WORDS) else _likeness(file)
    if sent.role is Role.CHAT and isinstance(file, File):
        if vocabulary(language).is_talk(file.text):
            like = Likeness(possible=False)  # It loses to any file that could be a grid.
        elif len(file.text.splitlines()) < MIN_SIDE:
            like = like._replace(even=False)
    return Candidate(sent.key, sent.role, like, pasted=isinstance(file, File) and not file.name)


def _read(
    grid: Opened | None,
    words: Opened | None,
    corrected: Picture | None,
    lenient: bool,
    budget: Budget,
) -> Reading:
    if isinstance(grid, UnreadableFile):
        raise grid
    if isinstance(words, UnreadableFile):
        raise UnreadableWords(words.cause, words.file)
    if not grid:
        cause = _("That looks like a list of words, and no grid came with it.") if words else ""
        raise MissingFile(Refusal(cause or _("I see no grid in that message.")))
    return puzzles.read(grid, words, budget, lenient=lenient, needs_size=False, corrects=corrected)
