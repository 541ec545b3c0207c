"""The words that may be said around a typed board."""

from functools import cache

from misfortune.grids.search import MODES
from misfortune.grids.solution import POINTS
from misfortune.grids.typed import Vocabulary
from misfortune_data.words import tiers

OPTIONS = dict.fromkeys(MODES, "mode") | dict.fromkeys(POINTS, "points")
POLITE = "please pls plz thanks thank thx ta cheers hi hey hello ok hmm can could you do for me"
FILLER = ("solve", "this", "grid", "board", "help")


@cache
def _familiar() -> frozenset[str]:
    """The rarest words are left out, since they are more often rows than talk."""
    return frozenset().union(*tiers(3))


VOCABULARY = Vocabulary(
    frozenset([*OPTIONS, *POLITE.split(), *FILLER]), lambda word: word in _familiar()
)
