"""What must hold of every language's lists, and what each one's reader would expect of them."""

import codecs
import tomllib
from functools import cache
from pathlib import Path

import pytest

from misfortune.vocab.language import LISTS, PLAYABLE
from misfortune_data import ROOT
from misfortune_data.words import LONGEST_IN_GRID, blocked, grid_words, tiers

# Everyday words, some of which another language's filter would take, as they must be spelt.
EVERYDAY = {
    "es": "ratón niño pingüino negro año leche martillo",
    "fr": "école cœur douche retard mettre gros côté âge",
    "de": "Bär Straße Fluss Löffel dick Marsch weiß nackt",
    "pt": "maçã coração ônibus comer cerveja aranha país maio",
}
INFLECTED = {
    "es": "ratones cantábamos cerrada",
    "fr": "écoles chantions chevaux",
    "de": "Häuser gekauft kleinen",
    "pt": "corações cantamos comprado",
}
SCRAPS = {
    "en": "london km",
    "es": "juan jorge etc the",
    "fr": "robert canada km the",
    "de": "klaus berlin bzw the daß",
    "pt": "joão lisboa http the objectivo",
}
# In ROT13. They are inflected, compounded, and typed without their accents.
OFFENSIVE = {
    "es": "zvreqnf tvyvcbyynf znevpóa znevpba wbqvraqb fhqnpn cvapur",
    "fr": "pbaaneqf raphyé raphyr céqé crqr obhtabhyrf",
    "de": "nefpuyöpure nefpuybrpure fpurvßr fpurvffr artre trsvpxg",
    "pt": "pnenyubf sbqraqb ivnqb chgnevn grfãb grfnb pevbhyb",
}


@pytest.fixture(scope="module", params=PLAYABLE)
def language(request):
    return PLAYABLE[request.param]


@cache
def saved(language):
    return [*tiers(language.code, LISTS["full"]), grid_words(language.code)]


def words(language, name):
    return [word for tier in saved(language)[: LISTS[name]] for word in tier]


def grid(language):
    return saved(language)[-1]


def played(language, words):
    return language.plain(" ".join(words).lower()).split()


def test_each_list_is_big_enough_and_fits_a_worker(language):
    assert len(words(language, "easy")) >= 3_000
    assert len(words(language, "common")) >= 8_000
    assert 80_000 <= len(words(language, "full")) <= 150_000
    assert 150_000 <= len(grid(language)) <= 500_000


def test_words_are_sorted_and_no_two_are_played_alike(language):
    assert all(each == sorted(each) for each in saved(language))
    for each in words(language, "full"), grid(language):
        assert len(set(played(language, each))) == len(each)


def test_every_list_is_played_on_the_whole_alphabet(language):
    settings = tomllib.loads((ROOT / language.code / "language.toml").read_text("utf-8"))

    for each in *(words(language, name) for name in LISTS), grid(language):
        assert set("".join(played(language, each))) == set(settings["build"]["alphabet"])


def test_the_grids_list_is_in_lower_case_and_holds_the_full_one(language):
    full = words(language, "full")
    lengths = map(len, played(language, full))
    fit = {word.lower() for word, n in zip(full, lengths, strict=True) if n <= LONGEST_IN_GRID}

    assert "".join(grid(language)).islower()
    assert max(map(len, played(language, grid(language)))) == LONGEST_IN_GRID
    assert fit < set(grid(language))


def test_no_blocked_word_is_in_any_list(language):
    every = " ".join(words(language, "full")).lower().split() + grid(language)

    assert "".join(blocked(language.code)).islower()
    assert blocked(language.code).intersection(every) == set()


@pytest.mark.parametrize("code", EVERYDAY)
def test_everyday_words_are_common_and_spelt_right(code):
    assert set(EVERYDAY[code].split()).difference(words(PLAYABLE[code], "common")) == set()


@pytest.mark.parametrize("code", INFLECTED)
def test_inflections_are_only_in_the_larger_lists(code):
    forms = set(INFLECTED[code].split())

    assert forms.intersection(words(PLAYABLE[code], "common")) == set()
    assert forms.difference(words(PLAYABLE[code], "full")) == set()


@pytest.mark.parametrize("code", SCRAPS)
def test_names_and_scraps_are_in_no_list(code):
    assert set(SCRAPS[code].split()).intersection(grid(PLAYABLE[code])) == set()


@pytest.mark.parametrize("code", OFFENSIVE)
def test_slurs_and_obscenities_are_blocked(code):
    assert set(codecs.decode(OFFENSIVE[code], "rot13").split()) - blocked(code) == set()


def test_the_docs_table_has_the_lists_sizes(language):
    lists = *(words(language, name) for name in LISTS), grid(language), blocked(language.code)
    sizes = " | ".join(f"{len(each):,}" for each in lists)

    assert f"| {sizes} |" in (Path(__file__).parents[2] / "data/README.md").read_text("utf-8")


def test_common_has_the_everyday_words_of_each_region(language):
    lines = (ROOT / language.code / "edits/everyday.txt").read_text("utf-8").splitlines()
    everyday = {word for line in lines if not line.startswith("#") for word in line.split()}
    assert len(everyday) > 300 and everyday <= set(words(language, "common"))
