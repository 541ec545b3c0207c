import json
import re
import unicodedata
from contextlib import suppress
from itertools import count, cycle, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.reading import entries, formats
from misfortune.reading import words as reader
from misfortune.reading.words import LongWord
from misfortune.vocab.wordlist import Some
from misfortune_bot.locales.notes import as_read
from misfortune_bot.locales.refusals import explain
from tests.refusals import refused
from tests.sent import file, words_in

PETS = ["cat", "dog", "hen"]
CLUES = {"cat": "it purrs", "dog": "it barks at night", "hen": "it lays an egg"}
RECORDS = [{"id": 7, "hint": clue, "word": word} for word, clue in CLUES.items()]


def said(found):
    return " ".join(as_read(found._replace(others={}, clues={})))


def each(pattern):
    return "".join(pattern.format(word=word, clue=clue) for word, clue in CLUES.items())


@pytest.mark.parametrize(
    "text",
    [
        "hen\ncat\ndog\ncat",
        "\ufeffCat\r\n\r\n DOG \r\n\ufeffhen\r\n",
        "cat\rdog\rhen",
        "cat, dog;hen,,\n",
        "cat|dog|hen",
        "cat,\ndog,\nhen,",
        "\"cat\"\n“dog”\n'hen'",
        '["cat", "dog", "hen"]',
        '[\n  "cat",\n  "dog",\n  "hen",\n]',
        "['cat', 'dog', 'hen']",
        "1. cat\n2) dog\n3.hen",
        "- cat\n* dog\n• hen",
        *(each(f"{mark}{{word}}\n") for mark in ("•", "-", "*", "–", "☐ ", "▪", "- [ ] ", " -")),
        "a) cat\nB) dog\n(c) hen",
        "a. cat\nb. dog\nc. hen",
        "ca\u00adt\ndog\u200b\nhen\u00a0",
    ],
)
def test_these_read_the_same_as_a_clean_file(text):
    found = words_in(text)
    assert (found.words, found.clues, found.spellings, said(found)) == (PETS, {}, {}, "")


@pytest.mark.parametrize(
    "text",
    [
        "cat dog  hen\n",
        "cat dog hen cat\ndog hen cat dog",
        "cat\tdog\nhen",
        '"cat","dog"\n"hen"',
        "CAT 413\nDOG 1,200\nHEN 0.5",
        "cat,1 413\ndog,1.2E+03\nhen,7%",
        "  12 cat\n   7 dog\n   1 hen",
        "cat 413\ndog 12\nhen\nhen",
        "cat 413\ndog\nhen",
        "cat 413\n12 dog\n" + "hen\n" * 20,
        "cat, dog, and hen",
        "Pets: cat, dog, and hen",
        "Pets:\n-cat\n-dog\nBirds:\n-hen",
        "1: cat\n2: dog\n3: hen",
        "cat: 1\ndog: 2\nhen: 3",
        "cat,3,dog,4,hen,5",
        "Pets to find: cat, dog\nBirds: hen, cat",
        "Pets:\ncat\ndog\n\n[Birds]\nhen # lays",
        "Around the farm\n\ncat\ndog\nhen",
        "Puzzle 3: Pets\n\nCAT\nDOG\nHEN",
        "PETS = [\n  'cat',\n  'dog',\n  'hen',\n]",
        "pets = ('cat', 'dog', 'hen')",
        "CAT\tDOG\nHEN\tCAT\nDOG\tHEN",
        "cat, dog,\nhen, cat,\ndog, hen,",
        "My word list\ncat\ndog\nhen",
        "3\ncat/SM\ndog\nhen/S\tpo:noun",
        "word,count\ncat,1\ndog,2\nhen,3",
        "pet,count\ncat,n/a\ndog,2\nhen,3",
        "cat,n/a\ndog,2\nhen,3",
        "sep=;\nMy pets\n\nname;count\ncat;1\ndog;NaN\nhen;3",
        "#;name;kind\n1;CAT;furry\n2;DOG;furry\n3;HEN;furry",
        '{"furry": ["cat", "dog"], "birds": {"tame": ["hen"]}}',
        '[{"kind": "furry", "words": ["cat", "dog"]}, {"words": ["hen"]}]',
        '{"cat": 1, "dog": 1, "hen": 1}',
        '{"3": ["cat", "dog", "hen"]}',
        '[["cat", 4], ["dog", 4], ["hen", 2]]',
        '[{"pet": "cat"}, {"pet": "dog"}, {"pet": "hen"}]',
    ],
)
def test_headings_labels_remarks_and_numbers_are_no_words(text):
    found = words_in(text)
    assert (found.words, found.clues, found.spellings) == (PETS, {}, {})


@pytest.mark.parametrize(
    "text",
    [
        *(each(f"{{word}}{mark}{{clue}}\n") for mark in (":", ": ", " - ", " — ", "=", *",;|\t")),
        *(each(f"{{word}}{mark}{{clue}}\n") for mark in ("—", "–", "- ", "– ")),
        each("-{word}: {clue}\n"),
        each("{word} ({clue}), "),
        "pet,hint\n" + each("{word},{clue}\n"),
        each('"{word}","{clue}"\r\n'),
        each("1. {word} - {clue}\n\n"),
        each("{clue},3,{word}\n"),
        "clue,uses,word\n" + each("{clue},3,{word}\n"),
        "Pets,,\n,,\nTerm,Kind,Meaning\n" + each("{word},animal,{clue}\n"),
        "#separator:tab\n#html:false\n" + each("{word}\t{clue}\n"),
        "# Pets\n| Word | Clue |\n|---|:-:|\n" + each("| {word} | {clue} |\n"),
        'word,clue\ncat,"it\npurrs"\ndog,it barks at night\nhen,it lays an egg',
        "Details,,Figures\nword,clue,legs\n" + each("{word},{clue},4\n") + "Total,,12\n",
        json.dumps(CLUES),
        f"```json\n{json.dumps(CLUES, indent=2)}\n```",
        f"// exported\nconst pets = {json.dumps(RECORDS)};",
        json.dumps(RECORDS, indent=2),
        json.dumps({"version": 2, "data": RECORDS}),
        json.dumps({"pets": CLUES}),
        json.dumps(list(CLUES.items())),
        json.dumps({word: {"definition": clue, "legs": 4} for word, clue in CLUES.items()}),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_a_clue_stays_with_its_word(text):
    found = words_in(text)
    assert (found.words, found.clues, found.skipped.total) == (PETS, CLUES, 0)


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        (
            "Parse: to read, or scan\nHex: a curse, a spell",
            {"parse": "to read, or scan", "hex": "a curse, a spell"},
        ),
        ("hex: a curse, spell, jinx", {"hex": "a curse, spell, jinx"}),
        ("Gato: animal pequeño, muy ágil", {"gato": "animal pequeño, muy ágil"}),
        ("hex (noun), parse (verb)", {"hex": "noun", "parse": "verb"}),
        ("ar (n), ex (n)\nhex (n), pa (v)", {"ar": "n", "ex": "n", "hex": "n", "pa": "v"}),
        ("cat - a pet, dog - a friend", {"cat": "a pet", "dog": "a friend"}),
        ("cat–pet", {"cat": "pet"}),
        ("cat–small, furry\ndog–loyal, loud", {"cat": "small, furry", "dog": "loyal, loud"}),
        ("front,back\nchat,cat", {"chat": "cat"}),
    ],
)
def test_a_clue_is_not_taken_for_words(text, clues):
    found = words_in(text)
    assert (found.words, found.clues, found.skipped.total) == (sorted(clues), clues, 0)


@pytest.mark.parametrize("word", ["hint", "back"])
def test_a_word_that_could_head_clues_is_a_word_among_words(word):
    found = words_in(f"parse,{word},hex\nex,ar,pa")
    assert found.words == sorted(["parse", word, "hex", "ex", "ar", "pa"])


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("cat\na small pet\ndog\nhen", "a small pet"),
        ("cat, dog and fish", "dog and fish"),
        ("cat\nx–ray\ndog", "x-ray"),
        ("Pets: cat, guinea pig", "guinea pig"),
        ("Pets: cat, dog\nSea: sea lion, blue whale", "blue whale"),
        ("cat\nsea lion\n\ndog\nred hen", "sea lion"),
    ],
)
def test_a_phrase_that_may_be_something_else_is_kept(text, phrase):
    found = words_in(text)
    assert phrase in found.spellings.values()


def test_a_few_counts_do_not_cut_a_title_short():
    found = words_in("hex 413\nparse 12\nar\nex\nthe 39 steps\npa")
    assert (found.words, found.skipped.total) == (["ar", "ex", "hex", "pa", "parse"], 1)


def test_a_clue_may_have_commas_and_stray_quotation_marks():
    assert (
        words_in("cat:small, furry and aloof\ndog: loyal\nhen: vain")
        .clues["cat"]
        .startswith("small, f")
    )
    found = words_in('word,clue\ncat,"it purrs\ndog,"good" boy\nhen,"small, brown"')
    assert found.clues == {"cat": '"it purrs', "dog": '"good" boy', "hen": "small, brown"}


@pytest.mark.parametrize(
    ("text", "way", "words"),
    [
        ("cat, chat\ndog, chien\nhen, poule", "1", PETS),
        ("pets/cat\npets/dog\npets/hen", "2", PETS),
        ("Furry,Feathered\ncat,hen\ndog,hen", "headed", PETS),
        ("cat dog\nhen cat", "spaces", PETS),
        ("cat dog hen", "phrases", ["catdoghen"]),
        ("pets: cat\nbirds: hen\nfriends: dog", "labels", PETS),
        ("cat: fur, claws\ndog: bark, bite\nhen: egg, beak", "clues", PETS),
        ("cat - dog\nhen - cat", "all", PETS),
    ],
)
def test_another_reading_is_offered_with_its_first_words(text, way, words):
    usual, chosen = words_in(text), words_in(text, way=way)
    assert chosen.words == words != usual.words
    assert {*usual.others[way]} == {spelling for spelling, _ in chosen.first}


def test_columns_without_a_known_heading_lose_no_word():
    pairs = "chat,cat\nchien,dog\npoule,hen"
    assert len(words_in(pairs).words) == len(words_in(f"French,English\n{pairs}").words) == 6
    assert words_in(f"clue,word\n{pairs}").words == PETS
    assert words_in(pairs, way="1").clues == {"chat": "cat", "chien": "dog", "poule": "hen"}


@given(
    st.lists(st.text("bcdé", min_size=2, max_size=6), min_size=1, max_size=30),
    st.lists(st.integers(1, 6), min_size=1, max_size=4),
    st.sampled_from([", ", ",", ";", "\t", " | "]),
    st.lists(st.sampled_from([str, str.upper, str.title]), min_size=1, max_size=5),
    st.sampled_from(["w.txt", "w.csv", ""]),
)
def test_neither_case_nor_words_to_a_line_changes_the_words(words, counts, between, cases, name):
    left, lines = iter(words), []
    for number, case in zip(cycle(counts), islice(cycle(cases), len(words)), strict=False):
        lines.append(case(between.join(islice(left, number))))
    assert words_in("\n".join(lines), name).words == sorted(set(words))


def test_yaml_has_no_booleans_and_no_aliases():
    assert words_in("- no\n- on\n- 'yes'", "w.yaml").words == ["no", "on", "yes"]
    assert words_in(each("- word: {word}\n  hint: {clue}\n"), "w.yml").clues == CLUES
    with refused("holds too much"):
        words_in("a: &a [cat, dog]\nb: [*a, *a]", "w.yaml")
    with refused("not valid YAML"):
        words_in("a: [cat", "w.yaml")


def test_a_lone_line_heads_nothing():
    assert words_in("word, clue").words == ["clue", "word"]
    assert words_in("word, clue, sea lion").words == ["clue", "sealion", "word"]


def test_only_a_short_list_has_punctuated_entries():
    entries = "Mother's Day\naujourd’hui\nSt. Lucia\nrock & roll\nquiz's\n"
    assert words_in(entries).spellings == {
        "mothersday": "mother's day",
        "aujourdhui": "aujourd'hui",
        "stlucia": "st. lucia",
        "rockroll": "rock & roll",
        "quizs": "quiz's",
    }
    long = words_in(entries + "\n".join(islice(tokens(), 100)))
    assert "quizs" not in long.words and long.skipped.total == 5


def test_greek_is_played_without_its_stress():
    assert words_in("κήπος\nΓάτα").spellings == {"κηποσ": "κήπος", "γατα": "γάτα"}


def test_a_lone_heading_is_a_word_unless_the_file_is_a_spreadsheets():
    table, plain = (words_in("Word\ncat\ndog\nhen", name=name) for name in ("a.CSV", "a.txt"))
    assert table.words == PETS and 'remarks: "word"' in said(table)
    assert plain.words == [*PETS, "word"]


def test_phrases_and_hyphens_are_played_by_their_letters():
    found = words_in("Sea\u00a0Lion\nx‑ray\nxray\ncat\nmother-in-law")
    assert found.words == ["cat", "motherinlaw", "sealion", "xray"]
    assert found.spellings == {
        "sealion": "sea lion",
        "xray": "x-ray",
        "motherinlaw": "mother-in-law",
    }
    assert len(words_in("Once in a blue moon\nThe last straw of all").words) == 2
    assert words_in("SEA LION    CAT    HOT DOG\nDOG    RED HEN    FOX").words[3] == "hotdog"


def test_what_cannot_be_a_word_is_skipped_and_counted():
    found = words_in("-ing\ncat\n10th\nc#\nand/or\ndog\nhen")
    assert found.words == PETS
    assert found.skipped == (4, ("-ing", "10th", "c#"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("separator", ["\n", ","])
def test_turkish_capitals_keep_their_dots(form, separator):
    found = words_in(unicodedata.normalize(form, separator.join(["IŞIK", "İNEK", "KAPI"])))
    assert found.words == ["inek", "kapı", "ışık"]


def test_one_turkish_name_does_not_make_a_list_turkish():
    assert "india" in words_in("İzmir\nIndia\n" + "Portugal\n" * 20).words
    assert words_in("Iron - ağır bir maden\nIce - soğuk").words == ["ice", "iron"]


def test_an_encoding_is_named():
    assert "as KOI8-R" in said(reader.read_words(file("кот".encode("koi8-r"), encoding="KOI8-R")))


@given(
    st.lists(st.text("abcñé", min_size=1, max_size=8), min_size=1, max_size=12),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \n\t", ",", ", ", ";", "\t", " ", ",\n"]),
    st.sampled_from([str, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_no_way_of_saving_changes_the_words(words, separator, case, form):
    text = unicodedata.normalize(form, case(separator.join(words)))
    assert words_in(text).words == sorted(set(words))


@given(st.lists(st.text("abIİıßΣς", max_size=4), max_size=30), st.booleans())
def test_the_quick_way_for_clean_files_reads_what_the_full_way_does(lines, as_json):
    text = (json.dumps if as_json else "\n".join)(["a", *lines])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formats, "BLOCK", 7)
        quick = words_in(text)
        patch.setattr(reader, "_read_quickly", lambda *_: None)
        assert words_in(text) == quick


PIECES = ["cat", "I", "it's", "words", "a b", "the end", "12", " ", "'", ".", ",", "#", "(", ")"]
PART = st.lists(st.sampled_from(PIECES), min_size=1, max_size=2).map("".join)
LINE = st.tuples(PART, st.sampled_from(["", " ", " - ", ": "]), PART).map("".join)


@settings(max_examples=300)
@given(st.lists(LINE, max_size=8), st.sampled_from(["", *entries.WAYS]))
def test_the_quick_way_for_plain_lines_reads_what_the_full_way_does(lines, way):
    rows = [[line.strip()] for line in ["owl: a bird", "hen", *lines]]
    quick = list(entries.read_rows(rows, (), False, False, way))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(entries, "PLAIN", re.compile("(?!)"))
        assert list(entries.read_rows(rows, (), False, False, way)) == quick


def tokens():
    """Yields words that are part of no other."""
    return (
        "q" + str(n).translate(str.maketrans("0123456789", "abcdefghij")) + "z" for n in count()
    )


def check_that_none_vanishes(text, written):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Some, "of", lambda texts: Some(len(texts), tuple(texts)))
        try:
            found = words_in(text)
        except MisfortuneError as error:
            assert explain(error)
            return
    named = [*found.skipped.examples, *found.left_out.examples]
    kept = " ".join([*found.words, *found.clues.values(), *named])
    assert [word for word in written if word not in kept] == []


MARKS = [*",;|\t :=#/\"'()[]-", ", ", ": ", " - ", " # ", " (", "  ", " 12", "7 ", "1. ", *"\n" * 9]
MARKS += ["–", "—", "- ", "•", "\n\n", "\n-", ", and ", "), "]


@settings(max_examples=400, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(MARKS), max_size=2), max_size=30), st.integers(1, 4))
def test_nothing_in_a_text_vanishes(marks, repeats):
    pairs = list(zip(tokens(), [*marks, ["\n"]] * repeats, strict=False))
    text = "".join(word + "".join(after) for word, after in pairs)
    check_that_none_vanishes(text, [word for word, _ in pairs])


KEYS = st.sampled_from(["pets", "birds", "id", "7"])


@settings(max_examples=400, derandomize=True)
@given(
    st.recursive(
        st.sampled_from(["@", "@ @ @", 3, None]),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    )
)
def test_no_value_in_json_vanishes(document):
    first, *parts = json.dumps([document, document] if document == [] else document).split("@")
    pairs = list(zip(tokens(), parts, strict=False))
    check_that_none_vanishes(first + "".join(map("".join, pairs)), [word for word, _ in pairs])


def test_long_words_are_skipped_or_named():
    assert words_in(f"{'a' * 32}\n{'b' * 33}").words == ["a" * 32]
    assert words_in(f"cat\n{'b' * 33}").skipped.total == 1
    assert words_in("cat\nsea lion\ndog", longest=4, skip_long=False).skipped.total == 1
    with refused('Line 3 has "horse", of 5 letters', LongWord):
        words_in("cat\n\nHorse\n", longest=4, skip_long=False)


@pytest.mark.parametrize(
    "text", ["", " \n", "10th\n# cat", "[]", "word,clue\n,", "\x1b[2J" + "a" * 100_000]
)
def test_a_list_with_no_words_is_a_short_printable_error(text):
    with refused("no words") as caught:
        words_in(text, "w.csv")
    assert len(explain(caught.value)) < 200
    assert explain(caught.value).isprintable()


def test_broken_json_is_refused():
    with refused("not valid JSON"):
        words_in('{\n"pets": ["cat",\n dog]}')


@pytest.mark.parametrize("separator", "\n,")
def test_the_limit_counts_distinct_words(monkeypatch, separator):
    monkeypatch.setattr(reader, "MAX_WORDS", 2)
    assert words_in(separator.join("ababab")).words == ["a", "b"]
    with refused("more than 2 words"):
        words_in(separator.join("abc"))


@pytest.mark.parametrize("unit", ["ab\n", "ab,", "ab,1\n", "ab: c\n"])
def test_the_time_limit_stops_a_reading_part_way(unit):
    ticks = count()
    with refused("took too long"):
        words_in(unit * 3_000_000, budget=Budget(3, lambda: next(ticks)))
    assert next(ticks) < 6


def test_a_line_that_is_the_whole_file_is_split_only_between_words():
    words = [word for word, _ in zip(tokens(), range(20_000), strict=False)]
    for separator in ", ", " ":
        assert words_in(separator.join(words)).words == sorted(words)


@given(st.text() | st.text("aB1 ,;:\t\n\"'#-é[]{}/"))
def test_any_text_gives_words_or_our_own_error(text):
    with suppress(MisfortuneError):
        found = words_in(text)
        assert found.words == sorted(set(found.words))
        assert all(word.isalpha() for word in found.words)
        assert said(found).isprintable()
