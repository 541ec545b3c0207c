"""The grid hunt: whoever first finds a word in a Boggle grid takes its points."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Self

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.games.contest import Contest
from misfortune.games.match import MINUTE, Attempt, Saved, Score, Start, Turn
from misfortune.grids.grid import Grid, Path
from misfortune.grids.search import search
from misfortune.moves import NOBODY, Act, Move
from misfortune.vocab.language import ENGLISH, LANGUAGES, Language
from misfortune.vocab.letters import fold
from misfortune.vocab.wordlist import Dictionary

HUNT_SECONDS = 3 * MINUTE
SIDE = 5
RICH = 150  # common words
SHORTEST = 3
GOOD_WORDS = 40


class OthersAreHunting(MisfortuneError):
    """Stopping would take away the points that others have found."""


class Verdict(Enum):
    """What came of a word that was sent."""

    FOUND = auto()
    TAKEN = auto()
    TOO_SHORT = auto()
    UNKNOWN = auto()  # its letters do join up
    NOT_IN_GRID = auto()
    LATE = auto()


class HuntGrid(NamedTuple):
    """A grid, with all that can be found in it."""

    grid: Grid
    words: str  # as spelt, with a space round each: a set would take 20 times the memory
    best: Path
    good: tuple[str, ...] = ()  # everyday words, the best first
    language: Language = ENGLISH

    @classmethod
    def of(cls, grid: Grid, allowed: Dictionary, common: Collection[str], budget: Budget) -> Self:
        """`common` has the everyday words, as they are played."""
        finds = search(grid, allowed.played, "boggle", budget)
        paths = {allowed.spellings(w)[0]: path for w, path in finds[::-1] if len(w) >= SHORTEST}
        language, words = allowed.language, sorted(paths)
        ranking = sorted(words, key=language.points, reverse=True)
        good = [word for word in ranking if language.plain(word) in common][:GOOD_WORDS]
        return cls(grid, f" {' '.join(words)} ", paths[ranking[0]], tuple(good), language)

    def has(self, word: str) -> bool:
        return f" {word} " in self.words

    def said(self, text: str) -> list[str]:
        """Returns the distinct words of a message. Those in the grid get their own accents."""
        plain, spelt = self.language.plain, {}
        if self.language.accents:
            spelt = dict(zip(plain(self.words).split(), self.words.split(), strict=True))
        words = re.findall(r"[^\s,;.!?¡¿…]+", fold(text))
        return list(dict.fromkeys(spelt.get(plain(word), word) for word in words))

    @property
    def best_word(self) -> str:
        return self.said(self.grid.spell(self.best))[0]


@dataclass(frozen=True)
class Hunt(Contest):
    kind = "hunt"

    puzzle: HuntGrid
    finds: tuple[Move, ...] = ()  # a word each
    stopped_by: int | None = None

    @property
    def language(self) -> Language:
        return self.puzzle.language

    @property
    def over(self) -> bool:
        return self.stopped_by is not None

    @property
    def cut_short(self) -> bool:
        """A player who stops a hunt may have chosen their moment, so it does not count."""
        return self.over and self.stopped_by != NOBODY

    @property
    def total(self) -> int:
        return self.puzzle.words.count(" ") - 1

    @property
    def standings(self) -> dict[int, int]:
        totals: Counter[int] = Counter()
        for find in self.finds:
            totals[find.player] += self.language.points(find.guess)
        return dict(totals.most_common())

    @property
    def missed(self) -> list[str]:
        """The everyday words that no one found, the best first."""
        return [word for word in self.puzzle.good if not self._is_taken(word)]

    def hears(self, chat: str) -> bool:
        """A line is a list of finds, and not a remark, if half its words are in the grid."""
        words = self.puzzle.said(chat)
        return 2 * sum(map(self.puzzle.has, words)) >= len(words) > 0

    def guess(self, attempt: Attempt, text: str) -> Move | None:
        said = self.puzzle.said(text)
        new = [w for w in said if self.puzzle.has(w) and not self._is_taken(w)]
        return Move(Act.GUESS, attempt.player, " ".join(new)) if new else None

    def stop(self, attempt: Attempt) -> Move | None:
        if self.standings.keys() - {attempt.player} and not attempt.moderator:
            raise OthersAreHunting
        return super().stop(attempt)

    def verdicts(self, event_id: int, text: str) -> dict[str, Verdict]:
        """Says what came of each word that an event sent."""
        found = [w for t in self.turns if t.event_id == event_id for w in t.move.guess.split()]
        return {
            w: Verdict.FOUND if w in found else self._why_not(w) for w in self.puzzle.said(text)
        }

    def _why_not(self, word: str) -> Verdict:
        if self._is_taken(word):
            return Verdict.TAKEN
        if self.puzzle.has(word):
            return Verdict.LATE
        if len(word) < SHORTEST:
            return Verdict.TOO_SHORT
        joins_up = search(self.puzzle.grid, [self.language.plain(word)], "boggle", Budget())
        return Verdict.UNKNOWN if joins_up else Verdict.NOT_IN_GRID

    def _is_taken(self, word: str) -> bool:
        return any(find.guess == word for find in self.finds)

    def played(self, turn: Turn) -> Self:
        move = turn.move
        if move.act is Act.STOP:
            return replace(self, stopped_by=move.player)
        found = (replace(move, guess=word) for word in move.guess.split())
        return replace(self, finds=(*self.finds, *found))

    def clock_turn(self) -> Turn:
        return Turn(Move(Act.STOP), self.start.at + HUNT_SECONDS)

    def final_scores(self) -> list[Score]:
        return [] if self.cut_short else super().final_scores()

    def saved(self) -> Saved:
        grid, words, best, good, language = self.puzzle
        data = {"rows": grid.rows, "words": words, "best": best, "good": good}
        return Saved(None, data | {"language": language.code})

    @classmethod
    def restore(cls, start: Start, saved: Saved) -> Self:
        data = saved.opening
        best, good = tuple((r, c) for r, c in data["best"]), tuple(data.get("good", ()))
        language = LANGUAGES[data.get("language", ENGLISH.code)]
        return cls(start, HuntGrid(Grid.of(data["rows"]), data["words"], best, good, language))


def rich_grid(common: Sequence[str], blocked: Sequence[str], rng: Random, budget: Budget) -> Grid:
    """Returns a grid with many common words and no blocked one. Both lists are sorted.

    It changes one letter at a time, and keeps each change that makes the grid no worse.
    """

    def count(grid: Grid, words: Sequence[str]) -> int:
        return len({find.word for find in search(grid, words, "boggle", budget)})

    letters = "".join(common)  # to draw each letter as often as words use it
    grid = Grid.of(rng.choices(letters, k=SIDE) for _ in range(SIDE))
    # Most grids spell some blocked word. A new letter on its path mends that.
    while spelt := search(grid, blocked, "boggle", budget):
        grid = grid.with_letters({rng.choice(spelt[0].path): rng.choice(letters)})
    richness = count(grid, common)
    while richness < RICH:
        other = grid.with_letters({rng.choice(list(grid.cells())): rng.choice(letters)})
        if not count(other, blocked) and (found := count(other, common)) >= richness:
            grid, richness = other, found
    return grid
