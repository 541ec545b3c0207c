"""The best words when some tiles may be changed to any letter, exactly and without trying all.

Each step is slower than the last, and is taken only for words that may still beat those in hand:

1. All the words of a length cross the board together, as the bits of integers, tiles reused or not.
2. A word that gets through finds every tile that each letter could lie on, and so which badges.
3. Its real paths are tried, for as long as the badges ahead could make one the best.
"""

from bisect import bisect_left, insort
from collections.abc import Container, Iterator, Mapping
from functools import cached_property, lru_cache, reduce
from math import prod
from operator import itemgetter, or_

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.grids.games import GAMES
from misfortune.grids.grid import BADGES, Grid, Path
from misfortune.grids.search import AROUND, Find
from misfortune.vocab.lexicon import MAX_ALPHABET, TooManyLetters, WordSet, letter_sets, members
from misfortune.vocab.wordlist import Dictionary

MAX_SWAPS = 3
MAX_SIDE = 6
LIKELIEST = 8  # The best words have about this many letters, so those are tried first.

Entry = tuple[int, int, str, str]
"""What a word's tiles are worth, its highest tile, the word, and the letters that are played."""


class CannotSwap(MisfortuneError):
    most: int
    side: int


class SameLength:
    """The words of one length, the most valuable first."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = sorted(entries, key=itemgetter(0), reverse=True)
        self.length = len(entries[0][3])

    @cached_property
    def at(self) -> dict[str, tuple[WordSet, ...]]:
        letters = "".join(map(itemgetter(3), self.entries))
        if len(alphabet := "".join(set(letters))) > MAX_ALPHABET:
            raise TooManyLetters(len(alphabet), MAX_ALPHABET)
        return letter_sets(letters, self.length, alphabet)


@lru_cache(2)
def _by_length(dictionary: Dictionary, game: str) -> list[SameLength]:
    text, values = "\n".join(dictionary.words), GAMES[game].values(dictionary.language)
    played = dictionary.language.plain(text).split("\n")
    table = {ord(letter): values.get(letter, 0) for letter in set(text)} | {ord("\n"): 255}
    tiles = text.translate(table).encode("latin-1").split(b"\xff")
    by_length: dict[int, list[Entry]] = {}
    for entry in zip(map(sum, tiles), map(max, tiles), dictionary.words, played, strict=True):
        by_length.setdefault(len(entry[3]), []).append(entry)
    return [SameLength(by_length[n]) for n in sorted(by_length, key=lambda n: abs(n - LIKELIEST))]


def best_with_swaps(
    grid: Grid,
    dictionary: Dictionary,
    game: str,
    swaps: int,
    top: int,
    budget: Budget,
    among: Container[str] | None = None,
) -> list[Find]:
    """Returns that many words, best first and then alphabetically, each with its fewest swaps."""
    rules, language = GAMES[game], dictionary.language
    board, values = BitBoard(grid, swaps), rules.values(language)
    times = prod(badge.word for badge in board.badges.values())
    extra = sum(badge.letter - 1 for badge in board.badges.values())
    highest = max(values.values(), default=0)
    best: list[tuple[int, str, Path]] = []  # with the points negative, so that the best sorts first
    to_beat = 0
    for group in _by_length(dictionary, game) if dictionary.words else ():
        if not rules.shortest(grid) <= group.length <= len(board.cells):
            continue
        bonus = rules.by_length(group.length)
        needed = (to_beat - bonus) / times - extra * highest
        hopeful = bisect_left(group.entries, True, key=lambda entry: entry[0] < needed)
        for worth, top_tile, word, letters in board.traceable(group, hopeful):
            if (worth + extra * top_tile) * times + bonus < to_beat:
                continue
            budget.check()
            if among is not None and word not in among:
                continue
            if found := board.best_path(letters, worth, values, to_beat - bonus, budget):
                insort(best, (-found[0] - bonus, word, found[1]))
                del best[top:]
                to_beat = -best[-1][0] if len(best) == top else 0
    return [Find(word, path) for _, word, path in best]


class BitBoard:
    """A set of tiles is an integer's bits. A `layer` further on is the same with one more swap."""

    def __init__(self, grid: Grid, swaps: int) -> None:
        letters, self.swaps = grid.cells(), swaps
        too_large = swaps > MAX_SWAPS or max(grid.height, grid.width) > MAX_SIDE
        if too_large or any(len(tile) > 1 for tile in letters.values()):
            raise CannotSwap(MAX_SWAPS, MAX_SIDE)
        # An empty row and column keep a step from wrapping round.
        self.row, self.layer = grid.width + 1, (grid.width + 1) * (grid.height + 1) + 1
        bits = {cell: 1 << cell[0] * self.row + cell[1] for cell in letters}
        self.cells = {bit: cell for cell, bit in bits.items()}
        self.letters = list(letters.values())
        self.around = [
            [n for n, other in enumerate(letters) if (other[0] - row, other[1] - column) in AROUND]
            for row, column in letters
        ]
        self.layers = layers = sum(1 << self.layer * used for used in range(swaps + 1))
        self.everywhere = sum(self.cells) * layers
        self.holding = dict.fromkeys(self.letters, 0)
        for cell, letter in letters.items():
            self.holding[letter] |= bits[cell] * layers
        self.badges = {bits[cell]: BADGES[name] for cell, name in grid.badges.items()}

    def traceable(self, group: SameLength, count: int) -> Iterator[Entry]:
        """Yields those of the first words that could be traced if a tile could be used again."""
        near = [[(1 << count) - 1] * len(self.letters)] * (self.swaps + 1)
        for position in range(group.length if count else 0):
            has = [group.at[each][position] if each in group.at else 0 for each in self.letters]
            # These are the words that can be on each tile, for each most number of swaps.
            on = [[a & b for a, b in zip(layer, has, strict=True)] for layer in near]
            on[1:] = [list(map(or_, *pair)) for pair in zip(on[1:], near, strict=False)]
            near = [[reduce(or_, map(x.__getitem__, n), 0) for n in self.around] for x in on]
        for number in members(reduce(or_, on[-1]) if count else 0):
            yield group.entries[number]

    def beside(self, tiles: int) -> int:
        sideways = tiles << 1 | tiles >> 1
        across = sideways | tiles
        return (sideways | across << self.row | across >> self.row) & self.everywhere

    def places(self, letters: str) -> list[int]:
        """Returns the tiles that each letter could lie on, by the swaps that are made by then."""
        ahead = [self.everywhere]  # the tiles from which the rest can be finished, last first
        for letter in letters[:0:-1]:
            tiles = ahead[-1]
            ahead.append(self.beside(tiles & self.holding.get(letter, 0) | tiles >> self.layer))
        near, places = self.everywhere, []
        for letter in letters:
            places.append((near & self.holding.get(letter, 0) | near << self.layer) & ahead.pop())
            near = self.beside(places[-1])
        return places

    def best_path(
        self, letters: str, worth: int, values: Mapping[str, int], least: int, budget: Budget
    ) -> tuple[int, Path] | None:
        """Returns the most that its tiles make, if that is `least` or more, and the path to it."""
        places, tiles = self.places(letters), [values.get(letter, 0) for letter in letters]
        # Each badge that the word can reach, the last letter that can, and the most that it adds.
        chances = []
        for bit, badge in self.badges.items():
            if there := [n for n, place in enumerate(places) if place & bit * self.layers]:
                highest = max(map(tiles.__getitem__, there))
                chances.append((bit, there[-1], (badge.letter - 1) * highest, badge.word))
        best, best_path = (least, -self.swaps - 1), Path()  # Of equals, fewer swaps are better.

        def extend(path: tuple[int, ...], near: int, used: int, worth: int, times: int) -> None:
            nonlocal best, best_path
            position, taken, most, most_times = len(path), sum(path), worth, times
            for bit, last, more, factor in chances:
                if position <= last and not bit & taken:
                    most, most_times = most + more, most_times * factor
            if (most * most_times, -used) <= best:
                return
            if position == len(letters):
                best, best_path = (worth * times, -used), tuple(map(self.cells.__getitem__, path))
                return
            budget.check()
            same, place = self.holding.get(letters[position], 0), places[position]
            for swaps, matching in (used, same), (used + 1, ~same):
                choices = near & matching & ~taken & place >> self.layer * swaps
                while choices:
                    choices ^= (bit := choices & -choices)
                    more, factor = self.badges.get(bit, (1, 1))
                    gained = worth + (more - 1) * tiles[position]
                    extend((*path, bit), self.beside(bit), swaps, gained, times * factor)

        extend((), (1 << self.layer) - 1, 0, worth, 1)
        return (best[0], best_path) if best_path else None
