"""What a reply's controls remember of their puzzle."""

from typing import NamedTuple, Self

from misfortune.grids.solution import UNNAMED, Options
from misfortune.reading.inputs import Choice
from misfortune.vocab.language import LANGUAGES, Language
from misfortune_bot.locales import gone

BUNDLED = "bundled"  # in place of a way to read the puzzle's own list
SKIPS_LONG, HINT, FAMILIAR = "lhf"  # the flags


class Rerun(NamedTuple):
    """This is enough to solve a puzzle again, and travels in the ids of a reply's controls."""

    options: Options
    choice: Choice = Choice()  # of how to read the words
    flags: str = ""
    page: int = 0
    grid: str = ""  # an upload's key
    words: str = ""  # empty for the grid's own list, or else the bundled one
    picture: str = ""  # that the answer is marked on: the grid itself, or the one that it corrects

    def __str__(self) -> str:
        mode, language, game, swaps = self.options
        return ",".join(map(str, [mode, language.code, game, swaps, *self.choice, *self[2:]]))

    @classmethod
    def parse(cls, text: str) -> Self:
        match text.split(","):
            case [mode, code, game, swaps, way, encoding, flags, page, grid, words, picture]:
                options = Options(mode, LANGUAGES[code], game, int(swaps))
                return cls(options, Choice(way, encoding), flags, int(page), grid, words, picture)
        raise gone()

    @classmethod
    def begin(cls, language: Language) -> Self:
        return cls(Options(UNNAMED, language))

    def choosing(self, *names: str | int | None, mode: str | None = None) -> Self:
        """Takes `hint`, and all that `Options` takes. Each starts from the first page."""
        options = self.options.choosing(*(name for name in names if name != "hint"), mode=mode)
        return self._replace(options=options).flagged(HINT, HINT in self.flags or "hint" in names)

    def flagged(self, flag: str, on: bool = True) -> Self:
        return self._replace(flags=self.flags.replace(flag, "") + flag * on, page=0)

    def with_words(self, key: str) -> Self:
        """A way that was chosen for one list does not hold for another."""
        return self if key == self.words else self._replace(words=key, choice=Choice())
