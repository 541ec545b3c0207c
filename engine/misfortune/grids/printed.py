"""The words printed beside a word search: which they are, and what they say of doubtful cells."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import count, product, takewhile
from typing import NamedTuple

from misfortune.grids.grid import Cell, Grid, Path
from misfortune.grids.search import AROUND
from misfortune.vocab.language import unaccented
from misfortune.vocab.letters import fold

Doubts = Mapping[Cell, Set[str]]
"""The cells that may be misread, each with the letters that it looks as if it might be."""

MIN_LENGTH = 3
MIN_LIST = 3  # A title and a stray word or two lie in many a grid.
TELLING = 6  # A word this long is seldom within one letter of a line by chance.
MAX_PHRASE = 5  # words
WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
ENTRY = re.compile(rf"(?!.*\b(?:words?|list)\b)[\W\d]*({WORD.pattern}(?: {WORD.pattern})?) *")
MAX_LEADING = 2.5  # heights of a line, from one entry of a list to the next


class Printed(NamedTuple):
    """A line of text, and the box around it."""

    text: str
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def adjoins(self, other: "Printed") -> bool:
        """Says whether the two are neighbours in one column, in print of one size."""
        height = other.bottom - other.top
        middles = (self.left + self.right - other.left - other.right) / 2
        aligned = min(abs(self.left - other.left), abs(middles)) < height / 2
        alike = abs(self.bottom - self.top - height) < height * 0.4
        return aligned and alike and abs(self.top - other.top) < MAX_LEADING * height


def listed_words(grid: Grid, doubts: Doubts, lines: Sequence[Printed]) -> tuple[str, ...]:
    """Picks the list out of a page: the lines that mostly lie straight in the grid, and those in
    column with them. A word that is not in the grid is the one that its reader is stuck on.
    """
    finder, entries, found = _Finder(grid, doubts), {}, set()
    for line in lines:
        entries[line] = list(_entries(WORD.findall(fold(line.text)), finder))
        lying = list(filter(finder.paths, entries[line]))
        if 2 * sum(map(len, lying)) > sum(map(len, entries[line])):
            found |= {(line, word) for word in lying}
    listed = list({line for line, _ in found})
    if len({word for _, word in found}) < MIN_LIST:
        return ()
    for known in listed:
        for line in set(lines) - set(listed):
            if line.adjoins(known) and (entry := ENTRY.fullmatch(fold(line.text))):
                entries[line] = [entry[1]]
                listed.append(line)
    words = (word for line in lines if line in listed for word in entries[line])
    return tuple(dict.fromkeys(word for word in words if len(word) >= MIN_LENGTH))


def correct_doubts(grid: Grid, doubts: Doubts, words: Iterable[str]) -> tuple[Grid, Doubts]:
    """Corrects and confirms the doubtful cells, by the words that have only one place to lie.

    A cell that a word contradicts is doubtful afterwards, however sure it was.
    """
    finder, cells = _Finder(grid, doubts), grid.cells()
    claims: dict[Cell, set[str]] = defaultdict(set)
    for word in words:
        if len(paths := finder.paths(word)) == 1:
            for cell, letter in zip(paths[0], _letters(word), strict=True):
                claims[cell].add(letter)
    left = dict(doubts)
    for cell, letters in claims.items():
        read = cells[cell]
        wanted = {unaccented(letter) for letter in letters}
        if cell not in doubts:
            if wanted != {unaccented(read)}:
                left[cell] = {read, *letters}
        elif len(letters) == 1 and (letters == {read} or wanted != {unaccented(read)}):
            # Lists and grids often differ in their accents, so a word cannot settle those.
            cells[cell] = letters.pop()
            del left[cell]
    return grid.with_letters(cells), left


def as_in_grid(grid: Grid, words: Iterable[str]) -> dict[str, str]:
    """Returns each printed word, by the letters that the search must look for."""
    finder, spellings = _Finder(grid, {}), {}
    for word in words:
        # Lists and grids often differ in their accents, and the search needs the grid's.
        spelt = (grid.spell(path) for path in sorted(finder.paths(word)))
        same = (letters for letters in spelt if unaccented(letters) == unaccented(_letters(word)))
        spellings[next(same, _letters(word))] = word
    return spellings


def _entries(tokens: list[str], finder: "_Finder") -> Iterator[str]:
    """Yields a line's words and phrases, taking the longest that is in the grid first."""
    while tokens:
        lengths = range(min(len(tokens), MAX_PHRASE), 0, -1)
        length = next((n for n in lengths if finder.paths(" ".join(tokens[:n]))), 1)
        yield " ".join(tokens[:length])
        tokens = tokens[length:]


def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, word))


class _Finder:
    """Holds every straight line of the grid in one text, with a character for each cell."""

    def __init__(self, grid: Grid, doubts: Doubts) -> None:
        tiles = {cell: unaccented(letters) for cell, letters in grid.cells().items()}
        self._cells = []
        for (row, column), (down, across) in product(tiles, AROUND):
            if (row - down, column - across) not in tiles:
                line = ((row + down * n, column + across * n) for n in count())
                self._cells += [*takewhile(tiles.__contains__, line), (-1, -1)]
        letters = (tiles.get(cell, "\n") for cell in self._cells)
        self._text = "".join(each if len(each) == 1 else "?" for each in letters)
        self._doubts, self.paths = doubts, cache(self._paths)

    def _paths(self, word: str) -> list[Path]:
        """Returns where the word lies or, failing that, where one misread cell would explain."""
        letters, exact, near = unaccented(_letters(word)), [], []
        if (length := len(letters)) < MIN_LENGTH:
            return []
        # With at most one cell wrong, one half of the word is right.
        half = length // 2
        halves = f"(?=({letters[:half]}.{{{length - half}}}|.{{{half}}}{letters[half:]}))"
        for place in re.finditer(halves, self._text):
            path = tuple(self._cells[slice(*place.span(1))])
            match [(c, x) for c, x, read in zip(path, letters, place[1], strict=True) if x != read]:
                case []:
                    exact.append(path)
                case [(cell, letter)] if length >= TELLING or letter in self._doubts.get(cell, ()):
                    near.append(path)
        return exact or near
