"""Rebuilds the definitions, after the word lists: `python data/build_definitions.py`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import wordnet
from english_sources import is_plain
from inflections import forms_of
from misfortune.vocab.language import LISTS
from misfortune_data.definitions import DICTIONARY, Sense
from misfortune_data.words import blocked, grid_words, tiers
from sources import edited_pairs, edits

WORDS_A_PAGE = 800  # balances reading the zip's index against reading one page

COMMON = set[str]().union(*tiers("en", LISTS["common"]))
PICKS = edited_pairs("en", "senses.txt")
REWORDED = edited_pairs("en", "reworded.txt")


class Candidate(NamedTuple):
    uses: int
    place: int  # among the headword's meanings as that part of speech
    sense: Sense


def is_picked(word: str, sense: Sense) -> bool:
    return word in PICKS and PICKS[word] in " ".join(sense)


def best_first(word: str, candidates: list[Candidate]) -> list[Candidate]:
    """Orders senses by the word's pick, then by their headword's pick, then by use."""

    def rank(each: Candidate) -> tuple[bool, bool, int, int]:
        uses, place, sense = each
        return not is_picked(word, sense), not is_picked(sense.headword, sense), -uses, place

    return sorted(candidates, key=rank)


def polite_senses() -> dict[str, list[Candidate]]:
    """By headword. Names are left out: "ate" is not a goddess."""
    uses = wordnet.uses()
    senses = defaultdict(list)
    for part in wordnet.PARTS:
        for word, meanings in wordnet.meanings(part).items():
            # Where counts tie, WordNet's order is arbitrary. The meanings that it lists under this
            # word go first: a "hammock" is a bed before it is another word for a knoll.
            ranked = sorted(
                (-uses.get((word, part, number), 0), meaning.words[0] != word, number)
                for number, meaning in enumerate(meanings)
            )
            for place, (minus_uses, _, number) in enumerate(ranked):
                meaning = meanings[number]
                gloss = reworded(meaning.gloss)
                said = [word, *re.findall("[a-z]+", gloss.lower())]
                polite = word not in meaning.offensive and blocked("en").isdisjoint(said)
                if polite and word in meaning.words:
                    senses[word].append(Candidate(-minus_uses, place, Sense(word, part, gloss)))
    return senses


def reworded(gloss: str) -> str:
    for old, new in REWORDED.items():
        gloss = gloss.replace(old, new)
    return gloss.replace("`", "'")


def inflected() -> Iterator[tuple[str, str, str]]:
    """Each form, with its headword and part of speech."""
    # "Seed" is no form of "see", nor "his" of "hi", but WordNet has "trousers" only as "trouser".
    headwords = set().union(*map(wordnet.words, wordnet.PARTS))
    base_words = {word for word in COMMON if word in headwords or len(word) < 5}
    for part in wordnet.PARTS:
        irregular, bases = list(wordnet.irregular(part)), wordnet.words(part)
        # WordNet lists a word as its own base to say that it only looks inflected.
        lookalikes = {form for form, base in irregular if form == base}
        lookalikes |= edits("en", "base.txt") & headwords
        yield from ((form, base, part) for form, base in irregular if form not in lookalikes)
        strong = {base for form, base in irregular if not form.endswith(("ed", "ing", "s"))}
        for base in sorted(bases):
            forms = forms_of(base, part) - base_words - lookalikes
            if base in strong and f"{base}e" in bases:
                forms.discard(f"{base}ed")  # "singed" belongs to "singe"
            if part == "noun" and base.endswith("man"):
                forms.add(f"{base[:-3]}men")
            yield from ((form, base, part) for form in forms)


def inherited(senses: dict[str, list[Candidate]]) -> dict[str, list[Candidate]]:
    """Returns the senses that each form takes from its bases."""
    taken: dict[str, list[Candidate]] = defaultdict(list)
    for form, base, part in dict.fromkeys(inflected()):
        if len(base) > 1 and is_plain(base):  # "us" is not more than one U
            taken[form] += [each for each in senses[base] if each.sense.part == part]
    for form, candidates in taken.items():  # "syringes" is of "syringe", not of "syrinx"
        familiar = [each for each in candidates if each.uses or each.sense.headword in COMMON]
        taken[form] = familiar or candidates
    return taken


def shown(word: str, own: list[Candidate], of_bases: list[Candidate]) -> list[Sense]:
    """Chooses at most two senses. A word that is also a form, such as "saw", has one of each."""
    own, of_bases = best_first(word, own), best_first(word, of_bases)
    if not (own and of_bases):
        return [each.sense for each in (own or of_bases)[:2]]
    its, base = own[0], of_bases[0]
    # A base's count includes its regular forms, but says little of "wrought", "rose" or "flatter".
    regular = word not in COMMON and word in forms_of(base.sense.headword, base.sense.part)
    base_leads = is_picked(word, base.sense) or (regular and base.uses > its.uses)
    if base_leads and not is_picked(word, its.sense):
        return [base.sense, its.sense]
    return [its.sense, base.sense]


def entries() -> dict[str, list[Sense]]:
    senses = polite_senses()
    of_bases = inherited(senses)
    chosen = {}
    for word in sorted(set(grid_words("en")).union(*tiers("en", LISTS["full"]))):
        if best := shown(word, senses[word], of_bases[word]):
            # Two spellings of a headword may share a gloss, which is shown once.
            chosen[word] = list({sense.gloss: sense for sense in best}.values())
    if unmet := [w for w in PICKS if w not in chosen or not is_picked(w, chosen[w][0])]:
        raise SystemExit(f"No sense fits the line in edits/senses.txt for: {' '.join(unmet)}")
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
