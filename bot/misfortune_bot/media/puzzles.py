"""A puzzle's picture in, and its answer's picture out.

What reads and draws pictures is imported only when it is needed, since it is slow to load.
"""

from typing import TYPE_CHECKING

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import UnreadableFile
from misfortune.grids.grid import BadSize, Grid
from misfortune.grids.pictured import CannotSee, NoGrid, SlowPicture
from misfortune.grids.puzzle import Reading
from misfortune.grids.solution import Solution
from misfortune.reading.inputs import Input
from misfortune.words.wordlist import WordList

if TYPE_CHECKING:
    from PIL.Image import Image


def look(picture: Input, letters: Grid | None, with_words: bool, budget: Budget) -> Reading:
    """Reads a picture, and its printed words if asked. Letters that are given replace its own."""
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
    except (NoGrid, BadSize):
        raise
    except MisfortuneError as error:
        raise UnreadableFile(error, picture.name) from None
    spellings = as_in_grid(seen.grid, seen.words)
    words = WordList(sorted(spellings), spellings) if spellings else None
    return Reading(picture.name, seen.grid, words, seen=seen)


def draw(reading: Reading, solution: Solution, picture: Input | None) -> "Image":
    """Marks the answer on the picture that the grid was read from, or else on tiles."""
    if not (picture and reading.seen and reading.seen.places):
        from misfortune_bot.media.tiles import draw_solution

        return draw_solution(solution)
    from misfortune_bot.media.pictures.marking import mark_picture

    return mark_picture(picture.data, reading.seen.places, solution.marked, reading.doubts)
