"""A puzzle's files in, as text or as a picture, and its answer's picture out.

What reads and draws pictures is imported only when it is needed, since it is slow to load.
"""

from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import MalformedGrid, UnreadableFile, UnreadableWords
from misfortune.grids.grid import BadSize, Grid
from misfortune.grids.pictured import CannotSee, NoGrid, SlowPicture, WordsInPicture
from misfortune.grids.reader import PrintedList
from misfortune.grids.reading import File, Reading, read_puzzle
from misfortune.grids.solution import Solution
from misfortune.words.language import ENGLISH, Language
from misfortune.words.reader import WordList
from misfortune_bot.locales import Refusal
from misfortune_bot.media.pictures import is_picture
from misfortune_bot.media.text import decode

if TYPE_CHECKING:
    from PIL.Image import Image

# A file with such a name is meant as a picture, so it is refused as one if it is of no known kind.
SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".heic", ".avif", ".bmp", ".tiff"}


class Picture(NamedTuple):
    name: str
    data: bytes


def named_as_picture(name: str) -> bool:
    return PurePath(name).suffix.lower() in SUFFIXES


def open_file(name: str, data: bytes, language: Language = ENGLISH) -> File | Picture:
    if is_picture(data) or named_as_picture(name):
        return Picture(name, data)
    try:
        return File(name, *decode(data, language))
    except Refusal as error:
        raise UnreadableFile(error, name) from None


def read(
    grid: File | Picture,
    words: File | Picture | None,
    budget: Budget,
    *,
    lenient: bool = False,
    needs_size: bool = True,
    corrects: Picture | None = None,
    printed: bool = True,
) -> Reading:
    """Reads a puzzle. With no word file, a picture's own list is taken if `printed` allows.

    A typed grid that `corrects` a picture takes the place of the letters seen there.
    """
    if isinstance(words, Picture):
        raise UnreadableWords(WordsInPicture(), words.name)
    with_words = printed and not words
    if isinstance(grid, Picture):
        seen = _look(grid, None, with_words, budget)
        return seen.with_words(words, lenient, budget) if words else seen
    typed = read_puzzle(grid, words, lenient=lenient, needs_size=needs_size, budget=budget)
    if not corrects:
        return typed
    seen = _look(corrects, typed.grid, with_words, budget)
    return seen._replace(notes=typed.notes + seen.notes, words=typed.words or seen.words)


def draw(reading: Reading, solution: Solution, picture: bytes | None) -> "Image":
    """Marks the answer on the picture that the grid was read from, or else on tiles."""
    if not (picture and reading.seen and reading.seen.places):
        from misfortune_bot.media.tiles import draw_solution

        return draw_solution(solution)
    from misfortune_bot.media.pictures.marking import mark_picture

    return mark_picture(picture, reading.seen.places, solution.marked, reading.doubts)


def _look(picture: Picture, letters: Grid | None, with_words: bool, budget: Budget) -> Reading:
    from misfortune.grids.printed import as_in_grid

    try:
        from misfortune_bot.media.pictures.opening import check_header

        check_header(picture.data)  # before the reader has taken its memory
        from misfortune_bot.media.pictures.reader import read_picture

        seen = read_picture(picture.data, budget, with_words=with_words, letters=letters)
    except ModuleNotFoundError:
        raise UnreadableFile(CannotSee(), picture.name) from None
    except OutOfTime:
        raise SlowPicture from None
    except (NoGrid, BadSize) as error:
        raise MalformedGrid(error, picture.name) from None
    except MisfortuneError as error:
        raise UnreadableFile(error, picture.name) from None
    if not (spellings := as_in_grid(seen.grid, seen.words)):
        return Reading(picture.name, seen.grid, [], None, seen=seen)
    words = WordList(sorted(spellings), spellings=spellings)
    return Reading(picture.name, seen.grid, [PrintedList(len(spellings))], words, seen=seen)
