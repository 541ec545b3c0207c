import re
from functools import cache

import pytest
from babel.messages import pofile

from misfortune.vocab.language import ENGLISH, PLAYABLE
from misfortune_data import ROOT
from tests.locales.made_up import messages

CODES = [code for code in PLAYABLE if code != ENGLISH.code]


@cache
def catalogue(code):
    with (ROOT / code / "messages.po").open("rb") as file:
        return pofile.read_po(file)


def forms(message):
    return list(message) if isinstance(message, tuple | list) else [message]


def longest(message):
    """Returns the longest translation of each of the message's forms."""
    each = zip(*(forms(catalogue(code)[forms(message)[0]].string) for code in CODES), strict=False)
    chosen = tuple(max(strings, key=len) for strings in each)
    return chosen[:2] if isinstance(message, tuple) else chosen[0]


def skeleton(text):
    """Returns what a translation must keep: its arguments, its markdown and its line breaks."""
    return set(re.findall(r"\{.*?\}", text)), *map(text.count, ("**", "`", "\n", "](<"))


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_has_every_message_and_no_other(code):
    held = {message.id for message in catalogue(code) if message.id}
    assert held == set(messages()) and not catalogue(code).obsolete
    assert str(catalogue(code).locale) == PLAYABLE[code].locale


@pytest.mark.parametrize("code", CODES)
def test_a_translation_has_each_plural_form_and_the_same_arguments(code):
    for message in filter(lambda message: message.id, catalogue(code)):
        strings = forms(message.string)
        assert all(strings) and not message.fuzzy, message.id
        assert len(strings) == (catalogue(code).num_plurals if message.pluralizable else 1)
        for string in strings:
            assert skeleton(string) in map(skeleton, forms(message.id)), (message.id, string)


@pytest.mark.parametrize("code", CODES)
def test_buttons_on_one_card_keep_different_labels(code):
    for labels in (
        [
            "Word",
            "Hint",
            "Stop",
            "How to play",
            "Reveal",
            "Give up",
            "Next round",
            "Spin the wheel",
        ],
        [
            "Spin the wheel",
            "Play again",
            "Review",
            "Share",
            "Rematch",
            "Hunt again",
            "Another night",
        ],
        ["This week", "This month", "All time", "The daily", "Previous", "Next", "Play today's"],
    ):
        assert len({catalogue(code)[label].string for label in labels}) == len(labels)
