"""A puzzle's picture in, and its answer's picture out.

What reads and draws pictures is imported only when it is needed, since it is slow to load.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from misfortune.budget import Budget, OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import UnreadableFile
from misfortune.grids.grid import BadSize, Grid
from misfortune.grids.pictured import CannotSee, NoGrid, SlowPicture
from misfortune.grids.puzzle import Reading
from misfortune.grids.search import Find
from misfortune.grids.solution import Solution
from misfortune.reading.inputs import Input
from misfortune.vocab.wordlist import WordList

if TYPE_CHECKING:
    from PIL.Image import Image

PAGE = 12  # words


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


def draw(
    reading: Reading, solution: Solution, finds: Sequence[Find], picture: Input | None
) -> "Image":
    """Words that bend get a board each. Others are marked on the grid's picture, or on tiles."""
    from misfortune_bot.media import tiles

    if solution.options.mode == "boggle":
        return tiles.page(solution, finds, reading.doubts)
    paths = [find.path for find in solution.placed or finds[:1]]
    if picture and reading.seen and reading.seen.places:
        from misfortune_bot.media.pictures.marking import mark_picture

        return mark_picture(picture.data, reading.seen.places, paths, reading.doubts)
    if solution.placed:
        return tiles.board(solution.grid, (), {}, paths)
    values = solution.options.rules.values(solution.options.language)
    return tiles.board(solution.grid, next(iter(paths), ()), values)
