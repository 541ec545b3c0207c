import re
from collections import Counter
from zipfile import ZipFile

import pytest

from misfortune.vocab.language import LISTS
from misfortune_data.definitions import DICTIONARY, Sense, define
from misfortune_data.words import blocked, tiers


@pytest.fixture(scope="module")
def pages():
    """The whole file, read plainly: each page's lines as (word, headword, part, gloss)."""
    with ZipFile(DICTIONARY) as dictionary:
        texts = [dictionary.read(name).decode() for name in dictionary.namelist()]
    return [[line.split("\t") for line in text.splitlines()] for text in texts]


@pytest.fixture(scope="module")
def lines(pages):
    return [line for page in pages for line in page]


def test_the_commonest_sense_comes_first():
    first, _ = define("whiff")

    assert first == Sense("whiff", "noun", "a short light gust of air")
    assert define("walk")[0].part == "verb"


@pytest.mark.parametrize(
    ("form", "headword"),
    [
        ("cats", "cat"),
        ("walked", "walk"),
        ("hopping", "hop"),
        ("hoping", "hope"),
        ("happiest", "happy"),
        ("geese", "goose"),
        ("women", "woman"),
        ("ate", "eat"),
        ("singed", "singe"),
        ("trousers", "trouser"),
        ("games", "game"),
        ("does", "do"),
        ("sang", "sing"),
        ("won", "win"),
        ("elves", "elf"),
        ("syringes", "syringe"),
        ("comics", "comic"),
    ],
)
def test_an_inflection_is_defined_by_its_base(form, headword):
    assert define(form)[0].headword == headword


@pytest.mark.parametrize("word", ["seed", "bed", "news", "number", "evening", "dive", "stamina"])
def test_a_word_that_only_looks_inflected_is_its_own_headword(word):
    assert {sense.headword for sense in define(word)} == {word}


def test_a_word_that_is_also_an_inflection_shows_both():
    assert [sense.headword for sense in define("saw")] == ["see", "saw"]


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("wrought", "work"),
        ("beholden", "behold"),
        ("bespoke", "bespeak"),
        ("pent", "pen"),
        ("born", "bear"),
        ("rose", "rise"),
        ("dove", "dive"),
        ("flatter", "flat"),
        ("fetching", "fetch"),
    ],
)
def test_a_form_with_a_life_of_its_own_shows_that_before_its_base(word, base):
    assert [sense.headword for sense in define(word)] == [word, base]


@pytest.mark.parametrize(
    ("word", "phrase"),
    [
        ("wrought", "shaped"),
        ("lied", "untruth"),
        ("bade", "ask for"),
        ("hanged", "kill"),
        ("hammock", "hanging bed"),
        ("chess", "board game"),
        ("tiger", "feline"),
        ("tigers", "feline"),
        ("bunny", "young rabbit"),
        ("beetle", "insect"),
        ("feather", "birds"),
        ("reindeer", "deer"),
    ],
)
def test_the_first_sense_is_the_one_that_a_player_expects(word, phrase):
    assert phrase in define(word)[0].gloss


def test_every_regular_form_of_an_easy_word_names_its_base(lines):
    senses = {(word, headword, part) for word, headword, part, _ in lines}
    easy, _, known = map(set, tiers("en", 3))
    endings = {"noun": ["s"], "verb": ["s", "ed", "ing"]}
    forms = {
        word + ending
        for word, headword, part in senses
        if word == headword and word in easy and re.search("[^aeiou][^aeiousy]$", word)
        for ending in endings.get(part, [])
        if word + ending in known
    }
    with_a_base = {word for word, headword, _ in senses if word != headword}

    assert len(forms) > 1000
    assert forms - with_a_base == set()


def test_every_headword_is_one_plain_word(lines):
    assert [line for line in lines if not re.fullmatch("[a-z]+", line[1])] == []


def test_capitals_make_no_difference():
    assert define("Zebra") == define("zebra") != []


@pytest.mark.parametrize("text", ["", "qzx", "zzzzz", "123", "ñandú", "cat\tcat", "cat\n", "../a"])
def test_an_unknown_word_has_no_senses(text):
    assert define(text) == []


def test_the_words_at_both_ends_of_every_page_are_found(pages):
    for page in pages:
        for word in page[0][0], page[-1][0]:
            assert define(word) == [Sense(*line[1:]) for line in page if line[0] == word]


def test_a_word_has_at_most_two_senses(lines):
    assert max(Counter(word for word, *_ in lines).values()) == 2


def test_every_sense_has_a_part_of_speech_and_a_short_gloss(lines):
    assert {part for _, _, part, _ in lines} == {"noun", "verb", "adjective", "adverb"}
    assert all(0 < len(gloss) < 500 for *_, gloss in lines)


def test_no_blocked_word_is_defined_or_used(lines):
    text = " ".join({field for line in lines for field in line}).lower()

    assert blocked("en") & set(re.findall("[a-z]+", text)) == set()


@pytest.mark.parametrize("word", ["spade", "fairy", "queen", "taco", "paddy", "guinea"])
def test_an_everyday_word_keeps_only_its_inoffensive_senses(word):
    glosses = [sense.gloss for sense in define(word)]

    assert glosses
    assert not re.search("offensive|slur", " ".join(glosses))


@pytest.mark.parametrize(("name", "share"), [("common", 0.98), ("full", 0.8)])
def test_most_words_are_defined(lines, name, share):
    words = set().union(*tiers("en", LISTS[name]))

    assert len(words & {word for word, *_ in lines}) / len(words) > share
