"""Makes the English lists, from SCOWL's levels. data/README.md describes them."""

import fnmatch

import english_sources as sources
import wordnet
from inflections import comparatives, forms_of, participles, plurals
from misfortune_data.words import LONGEST_IN_GRID
from sources import edits

# The highest SCOWL level in each.
EASY, COMMON, KNOWN, FULL, GRID = 20, 35, 50, 70, 80


def blocked_words(vocabulary: set[str]) -> set[str]:
    added = edits("en", "blocked.rot13")
    patterns = {entry for entry in added if "*" in entry}
    marked = {
        word.lower()
        for part in wordnet.PARTS
        for meanings in wordnet.meanings(part).values()
        for meaning in meanings
        for word in meaning.offensive
    }
    allowed = edits("en", "allowed.txt")
    allowed |= {form for word in allowed for form in plurals(word) | participles(word)} - added

    words = sources.listed_as_offensive() | (sources.game_words() - sources.polite_game_words())
    words |= set(filter(sources.is_plain, marked | added))
    words |= {word for pattern in patterns for word in fnmatch.filter(vocabulary, pattern)}
    words -= allowed
    for word in list(words):
        # Comparatives only of -y, or "butt" and "tit" would take "butter" and "titter" along.
        forms = participles(word) | (comparatives(word) if word.endswith("y") else set())
        words |= (forms | plurals(word)) & vocabulary
        if not word.endswith(("s", "ed", "ing")) and word not in vocabulary:
            words |= plurals(word)
    return words - allowed


def base_words(levels: dict[str, int]) -> set[str]:
    """Those of three letters and a vowel that are not a regular form of another word."""
    stems = {word for word, level in levels.items() if level <= KNOWN and _has_vowel(word)}
    stems = {word for word in stems if len(word) > 2} | {"be", "do", "go", "up", "ax"}
    forms = {form for stem in stems for form in plurals(stem) | participles(stem)}
    graded = {form for stem in stems & wordnet.words("adjective") for form in comparatives(stem)}
    # "Number" and "owner" only look like comparatives.
    forms |= graded - wordnet.words("noun") - wordnet.words("verb")
    forms = (forms | edits("en", "not_base.txt")) - edits("en", "base.txt")
    return {word for word in levels if len(word) > 2 and _has_vowel(word)} - forms


def wordnet_forms() -> set[str]:
    return {
        form
        for part in wordnet.PARTS
        for word in wordnet.words(part)
        for form in {word} | forms_of(word, part)
    }


def word_lists() -> dict[str, set[str]]:
    """Returns the contents of each file, by name."""
    levels, playable = sources.scowl_levels(), sources.game_words()
    blocked = blocked_words(levels.keys() | playable)
    playable = {word for word in playable & levels.keys() if len(word) > 1 or word in "ai"}
    playable -= blocked

    def up_to(level: int) -> set[str]:
        return {word for word in playable if levels[word] <= level}

    common = (up_to(COMMON) & base_words(levels)) - edits("en", "unseemly.txt")
    easy = up_to(EASY) & common
    full = up_to(FULL) | (up_to(GRID) & wordnet_forms())
    return {
        "easy": easy,
        "common": common - easy,
        "known": up_to(KNOWN) - common,
        "rare": full - up_to(KNOWN),
        "grid": {word for word in up_to(GRID) if len(word) <= LONGEST_IN_GRID},
        "blocked": blocked,
    }


def _has_vowel(word: str) -> bool:
    return not set(word).isdisjoint("aeiouy")
