"""The regular endings of English. They also yield non-words, so check against a list."""

import re


def forms_of(word: str, part: str) -> set[str]:
    """The word's inflections as that part of speech."""
    match part:
        case "noun":
            return plurals(word)
        case "verb":
            return plurals(word) | participles(word)
        case "adjective":
            return comparatives(word)
    return set()


def plurals(word: str) -> set[str]:
    """Also a verb's third person."""
    if re.search("[^aeiou]y$", word):
        return {word[:-1] + "ies"}
    if re.search("(s|x|z|sh)$", word):
        return _with_ending(word, "es") | {word + "es"}
    return {word + "s", word + "es"} if word.endswith(("o", "ch")) else {word + "s"}


def participles(word: str) -> set[str]:
    return _with_ending(word, "ed") | _with_ending(word, "ing")


def comparatives(word: str) -> set[str]:
    return _with_ending(word, "er") | _with_ending(word, "est")


def _with_ending(word: str, ending: str) -> set[str]:
    if word.endswith("e") and ending != "ing":
        return {word[:-1] + ending}
    if word.endswith("ie"):
        return {word[:-2] + "ying"}
    if word.endswith("e"):  # making, but seeing; aging and ageing
        return {word[:-1] + ending} | ({word + ending} if word[-2:-1] in "egouy" else set())
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return {word[:-1] + "i" + ending}
    if word.endswith("c"):  # panicked, but arced
        return {word + "k" + ending} | ({word + ending} if word[-2:-1] != "i" else set())
    if re.fullmatch("(s?qu|[^aeiou]*)[aeiou][^aeiouwxy]", word):  # hopped, never hoped
        return {word + word[-1] + ending}
    if re.search("[aeiou][^aeiouwxy]$", word):  # by stress and country: visited, travelled
        return {word + ending, word + word[-1] + ending}
    return {word + ending}
