import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misfortune.errors import MisfortuneError
from misfortune.words import reader as wordlist
from misfortune.words.reader import LongWord, WordList, read_words
from misfortune_bot.locales.refusals import explain
from misfortune_bot.locales.words import note
from tests.refusals import refused

PETS = ["cat", "dog", "hen"]


@pytest.mark.parametrize(
    "text",
    [
        "hen\ncat\ndog\ncat",
        "\ufeffCat\r\n\r\n DOG \r\n\ufeffhen\r\n",
        "cat\rdog\rhen",
        "cat dog  hen\n",
        "cat, dog;hen,,\n",
        "cat\tdog\nhen",
        '"cat","dog"\n"hen"',
        '["cat", "dog", "hen"]',
        "['cat', 'dog', 'hen']",
        "CAT 413\nDOG 1,200\nHEN 0.5",
        "cat,1 413\ndog,1.2E+03\nhen,7%",
        "cat,3,dog,4,hen,5",
        "  12 cat\n   7 dog\n   1 hen",
        "1. cat\n2) dog\n3.hen",
        "- cat\n* dog\n• hen",
        "# pets, mostly\ncat:small, furry and aloof\ndog: loyal\nhen # lays",
        "cat - a pet\ndog = a pet\nhen (noun)",
        'cat,"small, furry, aloof"\ndog,"a loyal pet"\nhen,"a bird that lays"',
    ],
)
def test_these_read_the_same_as_a_clean_file(text):
    assert read_words(text) == WordList(PETS)


@given(
    st.lists(st.text("abcñé", min_size=1, max_size=8), min_size=1, max_size=12),
    st.sampled_from(
        ["\n", "\r\n", "\r", "\n\n", " \n\t", ",", ", ", ";", "\t", " ", ",\n", " 7\n"]
    ),
    st.sampled_from([str, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_no_way_of_saving_changes_the_words(words, separator, case, form):
    text = unicodedata.normalize(form, case(separator.join(words)))
    assert read_words(text) == WordList(sorted(set(words)))


def test_what_cannot_be_a_word_is_skipped_and_counted():
    read = read_words("it's\nice cream\ncat\n10th\n1080\nc#\nPets: dog, fox, hen")
    assert read.words == ["cat", "fox", "hen"]
    assert (read.skipped, read.skipped_examples) == (6, ("it's", "ice cream", "10th"))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("word,count\ncat,1\ndog,2\nhen,3", "Line 1 "),
        ("sep=;\nMy pets\n\nname;count\ncat;1\ndog;NaN\nhen;3", "Line 4 "),
        ("id;name;kind\n1;CAT;furry\n2;DOG;furry\n3;HEN;bird", "only column 2"),
        ("Furry,Feathered\ncat,hen\ndog,hen", "Line 1 "),
        ("word\tmeaning\ncat\ta small pet\ndog\ta loyal pet\nhen\tbird", "Line 1 "),
    ],
)
def test_a_table_says_what_was_assumed(text, line):
    read = read_words(text)
    assert read.words == PETS
    assert line in " ".join(map(note, read.notes))


def test_long_words_are_skipped_or_named():
    assert read_words(f"{'a' * 32}\n{'b' * 33}").words == ["a" * 32]
    assert read_words(f"cat\n{'b' * 33}").skipped == 1
    with refused('Line 3 has "horse", of 5 letters', LongWord):
        read_words("cat\n\nHorse\n", 4, skip_long=False)


@pytest.mark.parametrize("text", ["", " \n", "ice cream\nhot dog", "\x1b[2J" + "a" * 100_000])
def test_a_list_with_no_words_is_a_short_printable_error(text):
    with refused("no words") as caught:
        read_words(text)
    assert len(explain(caught.value)) < 200
    assert explain(caught.value).isprintable()


def test_the_limit_counts_distinct_words(monkeypatch):
    monkeypatch.setattr(wordlist, "MAX_WORDS", 2)
    assert read_words("a\nb\na").words == ["a", "b"]
    with refused("limit is 2"):
        read_words("a\nb\nc")


@given(st.text() | st.text("aB1 ,;:\t\n\"'#-é"))
def test_any_text_gives_words_or_our_own_error(text):
    with suppress(MisfortuneError):
        words = read_words(text).words
        assert words == sorted(set(words))
        assert all(word.isalpha() for word in words)
