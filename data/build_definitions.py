"""Rebuilds the definitions, after the word lists: `python data/build_definitions.py`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import wordnet
from inflections import forms_of
from misfortune.words.language import LISTS
from misfortune_data.definitions import DICTIONARY, Sense
from misfortune_data.words import blocked, grid_words, tiers

WORDS_A_PAGE = 800  # balances reading the zip's index against reading one page


class Candidate(NamedTuple):
    uses: int
    place: int  # among the headword's meanings as that part of speech
    sense: Sense


def commonest_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: (-candidate.uses, candidate.place))


def polite_senses() -> dict[str, list[Candidate]]:
    """By headword. Names are left out: "ate" is not a goddess."""
    uses = wordnet.uses()
    senses = defaultdict(list)
    for part in wordnet.PARTS:
        for word, meanings in wordnet.meanings(part).items():
            for place, meaning in enumerate(meanings):
                said = [word, *re.findall("[a-z]+", meaning.gloss.lower())]
                polite = word not in meaning.offensive and blocked().isdisjoint(said)
                if polite and word in meaning.words:
                    sense = Sense(word, part, meaning.gloss.replace("`", "'"))
                    senses[word].append(Candidate(uses.get((word, part, place), 0), place, sense))
    return senses


def inflected() -> Iterator[tuple[str, str, str]]:
    """Each form, with its headword and part of speech."""
    # "Seed" is no form of "see", nor "his" of "hi", but WordNet has "trousers" only as "trouser".
    headwords = set().union(*map(wordnet.words, wordnet.PARTS))
    base_words = {
        w for tier in tiers(LISTS["common"]) for w in tier if w in headwords or len(w) < 5
    }
    for part in wordnet.PARTS:
        irregular, bases = list(wordnet.irregular(part)), wordnet.words(part)
        # WordNet lists a word as its own base to say that it only looks inflected.
        lookalikes = {form for form, base in irregular if form == base}
        yield from ((form, base, part) for form, base in irregular if form not in lookalikes)
        strong = {base for form, base in irregular if not form.endswith(("ed", "ing", "s"))}
        for base in sorted(bases):
            forms = forms_of(base, part) - base_words - lookalikes
            if base in strong and f"{base}e" in bases:
                forms.discard(f"{base}ed")  # "singed" belongs to "singe"
            if part == "noun" and base.endswith("man"):
                forms.add(f"{base[:-3]}men")
            yield from ((form, base, part) for form in forms)


def entries() -> dict[str, list[Sense]]:
    senses = polite_senses()
    inherited: dict[str, list[Candidate]] = defaultdict(list)
    for form, base, part in dict.fromkeys(inflected()):
        inherited[form] += [each for each in senses[base] if each.sense.part == part]

    chosen = {}
    for word in sorted(set(grid_words()).union(*tiers(LISTS["full"]))):
        own, of_base = commonest_first(senses[word]), commonest_first(inherited[word])
        # A word that is both, such as "saw", shows one sense of each.
        best = commonest_first([own[0], of_base[0]]) if own and of_base else (own or of_base)[:2]
        if best:  # two spellings of a headword may share a gloss, which is shown once
            chosen[word] = list({each.sense.gloss: each.sense for each in best}.values())
    return chosen


def main() -> None:
    senses = entries()
    words = list(senses)
    with ZipFile(DICTIONARY, "w") as dictionary:
        for start in range(0, len(words), WORDS_A_PAGE):
            page = words[start : start + WORDS_A_PAGE]
            lines = ["\t".join([word, *sense]) for word in page for sense in senses[word]]
            # A bare ZipInfo has a fixed date, so that the bytes repeat.
            dictionary.writestr(ZipInfo(page[0]), "\n".join(lines), ZIP_DEFLATED, 9)
    print(f"{len(words):,} words in {DICTIONARY.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
