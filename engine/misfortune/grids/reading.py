"""From a puzzle's files to its grid and words. Nothing is searched here."""

from typing import NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import MAX_WORD, MalformedGrid, MalformedWords
from misfortune.grids.grid import Cell, Grid
from misfortune.grids.pictured import PictureReading
from misfortune.grids.reader import Note, read_grid
from misfortune.words.entries import Encoding
from misfortune.words.letters import dotless, looks_turkish
from misfortune.words.reader import WordList, read_words


class File(NamedTuple):
    name: str
    text: str
    encoding: str = ""  # empty for Unicode


class Reading(NamedTuple):
    name: str  # of the grid's file
    grid: Grid
    notes: list[Note | Encoding]
    words: WordList | None  # None if the puzzle came with no list
    classic: bool = False  # The grid is in the classic format.
    seen: PictureReading | None = None  # if it was read from a picture

    @property
    def doubts(self) -> tuple[Cell, ...]:
        return self.seen.doubts if self.seen else ()

    def with_words(self, file: File, lenient: bool, budget: Budget | None) -> "Reading":
        return self._replace(words=_read_words(file, lenient, budget))

    def spelt(self, word: str) -> str:
        """Returns a word as its list has it, with any space or hyphen."""
        return self.words.spellings.get(word, word) if self.words else word


def read_puzzle(
    grid_file: File,
    word_file: File | None,
    *,
    lenient: bool = False,
    needs_size: bool = True,
    budget: Budget | None = None,
) -> Reading:
    """Raises the format's own errors, with the cause inside."""
    try:
        grid, notes, classic = read_grid(grid_file.text, lenient=lenient, needs_size=needs_size)
    except MisfortuneError as error:
        raise MalformedGrid(error, grid_file.name) from None
    words = _read_words(word_file, lenient, budget) if word_file else None
    if words and looks_turkish("".join(words.words[:: len(words.words) // 1000 + 1])):
        text = dotless(grid_file.text)  # Its capital I must be the same letter as the list's.
        grid = read_grid(text, lenient=lenient, needs_size=needs_size)[0]
    guessed = [Encoding(grid_file.encoding)] if grid_file.encoding else []
    return Reading(grid_file.name, grid, [*guessed, *notes], words, classic)


def _read_words(file: File, lenient: bool, budget: Budget | None) -> WordList:
    if not file.text.strip():  # no error in the format: no word is found
        return WordList([])
    try:
        return read_words(
            file.text,
            MAX_WORD,
            skip_long=lenient,
            name=file.name,
            encoding=file.encoding,
            budget=budget,
        )
    except OutOfTime:
        raise  # The file may be sound.
    except MisfortuneError as error:
        raise MalformedWords(error, file.name) from None
