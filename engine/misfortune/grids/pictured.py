"""What a picture of a puzzle holds, or why it was refused. The pixels are read elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass

from misfortune.budget import OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.grid import Cell, Grid

Point = tuple[float, float]
"""An x and a y, as fractions of the picture's width and height once its EXIF has turned it."""


@dataclass(frozen=True)
class PictureReading:
    grid: Grid
    places: Mapping[Cell, tuple[Point, ...]]  # the four corners of each cell
    doubts: tuple[Cell, ...]  # from the top left, row by row
    words: tuple[str, ...]  # the printed list, folded, with spaces in its phrases


class NotAPicture(MisfortuneError):
    """The file is no PNG, JPEG or WebP, whatever its name says."""


class DamagedPicture(MisfortuneError):
    """The file starts as a picture, but is cut off or corrupt."""


class PictureTooLarge(MisfortuneError):
    """The header promises more pixels than the limit."""

    megapixels: int  # the limit


class NoGrid(MisfortuneError):
    """The picture shows no grid of letters."""


class WordsInPicture(MisfortuneError):
    """A picture was given as the word file."""


class CannotSee(MisfortuneError):
    """The libraries that read pictures are not installed."""


class SlowPicture(OutOfTime):
    """Reading the picture ran out of time."""
