"""What was sent, and its text."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from misfortune.errors import MisfortuneError

PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|....ftypavi[fs]", re.DOTALL)
PICTURES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".heic", ".avif", ".bmp", ".tiff"}
SHEETS = {".xlsx", ".ods"}
DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages"}
WESTERN = "Windows-1252"
LATIN = WESTERN, "Windows-1250", "Windows-1254", "Windows-1257"  # A few words fit any of these.
ACCENTED = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


class NotText(MisfortuneError):
    """The file is of no kind that can be read, such as a PDF."""


class WordsInPicture(NotText):
    """A picture was given as the word file."""


class Role(Enum):
    """What the sender said that it is."""

    EITHER = auto()
    GRID = auto()
    WORDS = auto()


class Decoded(NamedTuple):
    text: str  # Its lines end in `\n` alone.
    encoding: str  # empty for Unicode


class Choice(NamedTuple):
    """How a person has asked for a file's words to be read. What is empty is left to the rules."""

    way: str = ""  # one of `WAYS`, or a column's number
    encoding: str = ""

    def choosing(self, other: str) -> "Choice":
        """Takes one of a `WordList`'s other readings."""
        return self._replace(encoding=other) if other in LATIN else self._replace(way=other)


@dataclass(frozen=True)
class Input:
    """A file, or with no name, text that was typed."""

    name: str
    data: bytes
    role: Role = Role.EITHER
    choice: Choice = field(default_factory=Choice)
    key: str = ""  # by which its sender can find it again

    @classmethod
    def typed(cls, text: str) -> "Input":
        return cls("", text.encode(errors="replace"))

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_picture(self) -> bool:
        return self.suffix in PICTURES or bool(self.name and PICTURE.match(self.data))

    @cached_property
    def decoded(self) -> Decoded:
        """Returns the text. A spreadsheet has none."""
        if self.suffix in SHEETS:
            return Decoded("", "")
        if self.is_picture:
            raise WordsInPicture
        if self.suffix in DOCUMENTS or self.data.startswith(b"%PDF"):
            raise NotText
        encoding = (self.choice.encoding or _encoding(self.data)) if self.name else "utf-8"
        # Files that were joined end to end keep their byte-order marks.
        text = self.data.decode(encoding, "replace").replace("\ufeff", "")
        for end in "\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029":
            if end[0] in text:
                text = text.replace(end, "\n")
        return Decoded(text, "" if encoding.lower().startswith("utf") else encoding)

    def spellings(self) -> dict[str, list[str]]:
        """Returns some words in each Latin code page that spells them otherwise than the one used.

        That one is among them too, unless it agrees with the Western one.
        """
        if (used := self.decoded.encoding) not in LATIN:
            return {}
        accented, spellings = dict.fromkeys(ACCENTED.findall(self.data)), {}
        for page in LATIN:
            other = WESTERN if page == used else used
            pairs = ((w.decode(page, "replace"), w.decode(other, "replace")) for w in accented)
            if differing := [ours for ours, theirs in pairs if ours != theirs]:
                spellings[page] = differing[:3]
        return spellings


def _encoding(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # Loading chardet takes longer than solving a grid.
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data), prefer_superset=True)
    if not found["encoding"]:
        raise NotText
    return found["encoding"]
