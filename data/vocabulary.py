"""What the sources know of a language's words: their spellings, base forms and frequencies."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from spellchecker import SpellChecker

import sources
from misfortune.vocab.language import Language


@dataclass(frozen=True)
class Vocabulary:
    language: Language
    words: set[str]  # as they are spelt, with no names
    bases: dict[str, str]  # of these words and of many that no dictionary confirms
    spoken: dict[str, int]  # how often film subtitles have a word, in lower case

    @classmethod
    def gather(cls, language: Language) -> Self:
        recipe = sources.recipe(language.code)
        bases = dict(DefaultDictionaryFactory().get_dictionary(language.code))
        spoken = dict(SpellChecker(language=language.code).word_frequency.dictionary)
        nouns = sources.listed(recipe.get("nouns", []))
        bases |= {noun: noun for noun in nouns if bases.get(noun) not in nouns}
        # Where nouns have capitals, the subtitles cannot say how a word is spelt.
        candidates = bases.keys() if nouns else bases.keys() | spoken.keys()
        alphabet = set(recipe["alphabet"])
        words = {
            word
            for word in candidates
            if alphabet.issuperset(language.plain(word.lower()))
            and (word.islower() or (word.istitle() and bases.get(word, word) in nouns))
        }
        if dictionaries := recipe.get("hunspell"):
            confirmed: set[str] = set()
            for dictionary in dictionaries:
                confirmed |= sources.well_spelt(words - confirmed, dictionary)
        else:
            confirmed = nouns | {word for word in words if word.lower() in spoken}
        return cls(language, words & confirmed, bases, spoken)

    def base(self, word: str) -> str:
        return self.bases.get(word, word)

    @cached_property
    def forms(self) -> dict[str, set[str]]:
        """The inflections of each base word that has any."""
        forms = defaultdict(set)
        for word, base in self.bases.items():
            if word.lower() != base.lower():
                forms[base].add(word)
        return dict(forms)

    def is_also_a_noun(self, word: str) -> bool:
        """The frequencies ignore capitals, so German "flanken" has that of "Flanken"."""
        return word.islower() and word.capitalize() in self.words

    def frequency(self, word: str, code: str = "") -> float:
        """Returns the word's share of all text, in this language or in another."""
        shares: dict[str, float] = wordfreq.get_frequency_dict(code or self.language.code)
        return shares.get(word.casefold(), 0)

    def inflected(self, word: str) -> float:
        """Returns the share of all text that the word's inflections make up."""
        forms = {
            form.casefold()
            for form in self.forms.get(word, ())
            if form in self.words and not self.is_also_a_noun(form)
        }
        return sum(sorted(map(self.frequency, forms - {word.casefold()})))
