"""What is particular to the English lists. test_languages.py has the rest."""

import codecs
import re

import pytest
from PIL import ImageFont

from misfortune.vocab.language import LISTS
from misfortune_data.font import FONT
from misfortune_data.words import blocked, grid_words, tiers

# In ROT13, like the build's own additions: slurs and obscenities, inflected and compounded.
OFFENSIVE = codecs.decode(
    """shpx shpxrq zbgureshpxref fuvg fuvggvrfg ohyyfuvggvat phag phagf avttre avttref xvxr fcvp
    puvax tbbx jbc qntb pbba jrgonpxf snttbg qlxr genaal ergneq ergneqrq fcnfgvp juber jubevfu
    fyhggvre ovgpurf encr encvfg jnaxre gjng tlccrq fdhnj wrjrq tbyyvjbt tbyyljbt bpgbebba
    zbatbybvq crqrenfg""",
    "rot13",
).split()


@pytest.fixture(scope="module")
def lists():
    return {name: set().union(*tiers("en", LISTS[name])) for name in LISTS} | {
        "grid": set(grid_words("en"))
    }


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("easy", 5_500, 7_000),
        ("common", 16_000, 19_000),
        ("full", 120_001, 150_000),
        ("grid", 230_000, 250_000),
    ],
)
def test_each_list_is_about_its_size(lists, name, least, most):
    assert least <= len(lists[name]) <= most


def test_tiers_go_from_familiar_to_obscure():
    words = ["water", "locksmith", "walked", "syzygy"]

    assert [[word for word in words if word in tier] for tier in tiers("en", LISTS["full"])] == [
        [word] for word in words
    ]


def test_slurs_and_obscenities_are_blocked():
    assert [word for word in OFFENSIVE if word not in blocked("en")] == []


def test_everyday_words_are_not_caught_by_accident(lists):
    everyday = """class cocktail assess assassin butter title grape analysis cockpit button spice
        raccoon therapist pudding cunning test shrimp queen spade boy black pawn welfare lesbian"""

    assert set(everyday.split()) - lists["common"] == set()


def test_unseemly_words_are_only_in_the_larger_lists(lists):
    unseemly = {"sperm", "virgin", "crotch", "buttock", "lewd", "syphilis", "urine", "oriental"}

    assert unseemly & lists["common"] == set()
    assert unseemly <= lists["full"] & lists["grid"]


def test_mild_everyday_words_stay(lists):
    assert {"toilet", "naked", "pregnant", "kiss", "breast", "manure", "burp"} <= lists["common"]


def test_words_that_only_look_inflected_are_base_words(lists):
    lookalikes = "thing need water news morning seed bed number after bus species sing forest"

    assert set(lookalikes.split()) - lists["common"] == set()


def test_inflections_are_only_in_the_full_list(lists):
    forms = {"cats", "boxes", "cities", "walked", "hopped", "making", "bigger", "happiest"}

    assert forms & lists["common"] == set()
    assert forms <= lists["full"]


def test_base_words_have_three_letters_and_a_vowel(lists):
    assert [w for w in lists["common"] if len(w) < 3 or not re.search("[aeiouy]", w)] == []


@pytest.mark.parametrize("letter", "ÑŁΩЖ")
def test_the_font_draws_other_alphabets(letter):
    font = ImageFont.truetype(FONT, 24)

    assert font.getname() == ("DejaVu Sans", "Bold")
    assert bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))  # the empty box
