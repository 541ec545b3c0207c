"""The format's four errors. Each has a fixed line and exit status; the message is its cause."""

from typing import ClassVar

from misfortune.errors import MisfortuneError


class FormatError(MisfortuneError):
    status: ClassVar[int]
    line: ClassVar[str]

    def __init__(self, cause: str, offer: str = "") -> None:
        super().__init__(cause)
        self.offer = offer  # what a lenient reading would do, if one is plain: "skip such words"


class MissingFile(FormatError):
    status = 1
    line = "Error: program usage requires two files names - grid and word list"


class UnreadableFile(FormatError):
    status = 2
    line = "Error: could not open input file"


class MalformedGrid(FormatError):
    status = 3
    line = "Error: malformed grid file"


class MalformedWords(FormatError):
    status = 4
    line = "Error: malformed words file"
