"""The words that may be said around a typed board."""

from functools import cache
from itertools import chain

from misfortune.grids.search import MODES
from misfortune.grids.solution import LENGTH
from misfortune.grids.typed import Vocabulary
from misfortune.words.language import ENGLISH, LANGUAGES, Language, unaccented
from misfortune_bot.locales import N_, _, catalogue, speaking
from misfortune_data.words import tiers

# A language's code is not among them, since `de` and `es` are also everyday words.
NAMES = {
    form for each in LANGUAGES.values() for name in each.names for form in (name, unaccented(name))
}
OPTIONS = dict.fromkeys(MODES, "mode") | dict.fromkeys(NAMES, "language") | {LENGTH: "points"}
# Translators: single words in lower case, which people say around a request.
POLITE = N_("please pls plz thanks thank thx ta cheers hi hey hello ok hmm can could you do for me")
FILLER = ("solve", "this", "grid", "board", "help")


def _polite(language: Language) -> list[str]:
    with speaking(catalogue(language)):
        return _(POLITE).split()


@cache
def _familiar(language: Language) -> frozenset[str]:
    """The rarest words are left out, since they are more often rows than talk."""
    words = chain(*tiers(language.code, 3)) if language.has_words else ()
    return frozenset(language.plain(word.lower()) for word in words)


@cache
def vocabulary(language: Language) -> Vocabulary:
    asides = frozenset([*OPTIONS, *FILLER, *_polite(ENGLISH), *_polite(language)])
    return Vocabulary(asides, lambda word: language.plain(word) in _familiar(language))
