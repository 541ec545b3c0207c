"""Makes a language's lists by ranking its words, as data/README.md describes."""

import fnmatch
import re
from collections.abc import Iterable
from itertools import islice

import sources
from misfortune.vocab.language import Language
from misfortune_data.words import LONGEST_IN_GRID
from vocabulary import Vocabulary

SHORTEST_BASE = 3
NATIVE = 2  # times as frequent as in English
ENGLISH_SCRAP = 30  # times as frequent in English
BASE_PER_INFLECTION = 20  # a word is taken to be at most this much commoner than its inflections


def word_lists(vocabulary: Vocabulary) -> dict[str, set[str]]:
    """Returns the contents of each file, by name."""
    language, code = vocabulary.language, vocabulary.language.code
    sizes = sources.recipe(code)["sizes"]
    childish = sources.edits(code, "easy.txt")
    added = childish | sources.edits(code, "base.txt") | sources.edits(code, "everyday.txt")
    blocked = blocked_words(vocabulary)
    scraps = with_forms(vocabulary, sources.edits(code, "not_words.txt"))
    words = (vocabulary.words - scraps) | added
    words = {word for word in words if len(word) > 1 and word.lower() not in blocked}

    # The edits come after the cut, so that taking a word out lets in none that nobody has read.
    bases = ranked_bases(vocabulary)[: sizes["common"]]
    fit = words - sources.edits(code, "not_base.txt") - sources.edits(code, "unseemly.txt")
    common = distinct(language, [*sorted(added & words), *filter(fit.__contains__, bases)])
    easy = set(common).intersection([*childish, *bases[: sizes["easy"]]])

    ranked = ranked_words(vocabulary, words)
    met = (word for word in ranked if vocabulary.frequency(word))
    full = distinct(language, [*common, *met])[: sizes["full"]]
    grid = (
        word.lower()
        for word in distinct(language, [*full, *ranked])
        if len(language.plain(word.lower())) <= LONGEST_IN_GRID
    )
    return {
        "easy": easy,
        "common": set(common) - easy,
        "known": set(full[len(common) : sizes["known"]]),
        "rare": set(full[sizes["known"] :]),
        "grid": set(islice(grid, sizes["grid"])),
        "blocked": blocked,
    }


def blocked_words(vocabulary: Vocabulary) -> set[str]:
    language, code = vocabulary.language, vocabulary.language.code
    added = sources.edits(code, "blocked.rot13")
    allowed = sources.edits(code, "allowed.txt")
    known = vocabulary.bases.keys() | vocabulary.words
    patterns = "|".join(fnmatch.translate(entry) for entry in added if "*" in entry)
    words = set(map(str.lower, sources.listed(sources.recipe(code)["offensive"])))
    words |= set(filter(str.isalpha, added))
    if patterns:
        words |= set(filter(re.compile(patterns).match, filter(str.isalpha, map(str.lower, known))))

    def inflected(words: set[str]) -> set[str]:
        spellings = words | set(map(str.capitalize, words))
        return set(map(str.lower, with_forms(vocabulary, spellings)))

    words = inflected(words - allowed) - (inflected(allowed) - inflected(added - allowed)) - allowed
    # An uploaded list may leave the accents off, but "pede" is blocked only where it is no word.
    innocent = set(map(str.lower, vocabulary.words)) | allowed
    return set(filter(str.isalpha, words | (set(map(language.plain, words)) - innocent)))


def with_forms(vocabulary: Vocabulary, words: set[str]) -> set[str]:
    return words.union(*(vocabulary.forms.get(word, ()) for word in words))


def ranked_bases(vocabulary: Vocabulary) -> list[str]:
    """Returns the base words, the most used first."""

    def use(word: str) -> tuple[float, int, bool, str]:
        own, inflected = vocabulary.frequency(word), vocabulary.inflected(word)
        # Where the frequency may be that of another word, a name or an English word, the
        # inflections tell more: French "est" is a verb far more often than it is the east.
        shared = vocabulary.is_also_a_noun(word) or vocabulary.frequency(word, "en") > own
        if vocabulary.base(word) != word or (shared and word in vocabulary.forms):
            own = min(own, BASE_PER_INFLECTION * inflected)
        spoken = vocabulary.spoken.get(word.lower(), 0)
        return -min(own + inflected, BASE_PER_INFLECTION * own), -spoken, word.istitle(), word

    bases = (
        word
        for word in vocabulary.words
        if len(word) >= SHORTEST_BASE
        and (vocabulary.base(word) == word or word in vocabulary.forms)
    )
    return sorted(bases, key=use)


def ranked_words(vocabulary: Vocabulary, words: set[str]) -> list[str]:
    """Returns the words that are in use, the commonest first, and then their unmet forms."""
    inflected = {base: vocabulary.inflected(base) for base in set(map(vocabulary.base, words))}

    def in_use(word: str) -> bool:
        own, base = vocabulary.frequency(word), vocabulary.base(word)
        english = vocabulary.frequency(word, "en")
        if inflected[base] and vocabulary.frequency(base):
            return not own or english <= ENGLISH_SCRAP * own
        # A word with no inflections to vouch for it may be a name, which is as common abroad.
        return own > NATIVE * english

    def use(word: str) -> tuple[float, int, float, bool, str]:
        family = inflected[vocabulary.base(word)]
        own = vocabulary.frequency(word)
        spoken = vocabulary.spoken.get(word.lower(), 0)
        return -own, -spoken if own else 0, -family, word.istitle(), word

    return sorted(filter(in_use, words), key=use)


def distinct(language: Language, words: Iterable[str]) -> list[str]:
    """Keeps the first of the words that are played alike."""
    kept: dict[str, str] = {}
    for word in words:
        kept.setdefault(language.plain(word.lower()), word)
    return list(kept.values())
