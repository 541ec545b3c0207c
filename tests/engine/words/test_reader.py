import json
import unicodedata
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.words import entries, reader
from misfortune.words.entries import LeftOut
from misfortune.words.reader import LongWord, SlowList, WordList, read_words
from misfortune_bot.locales.refusals import explain
from misfortune_bot.locales.words import remarks
from tests.refusals import refused

PETS = ["cat", "dog", "hen"]
CLUES = {"cat": "it purrs", "dog": "it barks at night", "hen": "it lays an egg"}
RECORDS = [{"id": 7, "hint": clue, "word": word} for word, clue in CLUES.items()]


def said(found):
    return " ".join(remarks(found))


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
    assert read_words(text) == WordList(PETS)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("cat dog  hen\n", "at spaces"),
        ("cat dog hen cat\ndog hen cat dog", "at spaces"),
        ("cat\tdog\nhen", "all that is on a line"),
        ('"cat","dog"\n"hen"', "all that is on a line"),
        ("Furry,Feathered\ncat,hen\ndog,hen", '"Furry, Feathered"'),
        ("CAT 413\nDOG 1,200\nHEN 0.5", "numbers"),
        ("cat 413 noun\ndog 12 noun\nhen 3 noun", '"noun"'),
        ("cat,1 413\ndog,1.2E+03\nhen,7%", "numbers"),
        ("  12 cat\n   7 dog\n   1 hen", "numbers"),
        ("cat 413\ndog 12\nhen\nhen", "numbers"),
        ("cat 413\ndog\nhen", "numbers"),
        ("cat 413\n12 dog\n" + "hen\n" * 20, "numbers"),
        ("cat, dog, and hen", '"and"'),
        ("Pets: cat, dog, and hen", '"and"'),
        ("Pets:\n-cat\n-dog\nBirds:\n-hen", '"Birds"'),
        ("1: cat\n2: dog\n3: hen", "numbers"),
        ("cat: 1\ndog: 2\nhen: 3", "numbers"),
        ("cat,3,dog,4,hen,5", "Skipped 3 entries"),
        ("Pets to find: cat, dog\nBirds: hen, cat", "follows each colon"),
        ("Pets:\ncat\ndog\n\n[Birds]\nhen # lays", "3 headings, labels or remarks"),
        ("Around the farm\n\ncat\ndog\nhen", '"Around the farm"'),
        ("Puzzle 3: Pets\n\nCAT\nDOG\nHEN", '"Puzzle 3: Pets"'),
        ("PETS = [\n  'cat',\n  'dog',\n  'hen',\n]", '"PETS ="'),
        ("pets = ('cat', 'dog', 'hen')", '"pets ="'),
        ("CAT\tDOG\nHEN\tCAT\nDOG\tHEN", "all that is on a line"),
        ("cat, dog,\nhen, cat,\ndog, hen,", "all that is on a line"),
        ("My word list\ncat\ndog\nhen", '"My word list"'),
        ("3\ncat/SM\ndog\nhen/S\tpo:noun", '"/SM"'),
        ("word,count\ncat,1\ndog,2\nhen,3", '"word, count"'),
        ("pet,count\ncat,n/a\ndog,2\nhen,3", '"pet, count"'),
        ("cat,n/a\ndog,2\nhen,3", '"n/a"'),
        ("sep=;\nMy pets\n\nname;count\ncat;1\ndog;NaN\nhen;3", '"My pets"'),
        ("#;name;kind\n1;CAT;furry\n2;DOG;furry\n3;HEN;furry", 'column "name"'),
        ("pets,cat\npets,dog\npets,hen", 'column "2"'),
        ('{"furry": ["cat", "dog"], "birds": {"tame": ["hen"]}}', '"furry", "birds", "tame"'),
        ('{"title": "Pets", "tags": ["farm"], "words": ["cat", "dog", "hen"]}', '"Pets"'),
        ('[{"kind": "furry", "words": ["cat", "dog"]}, {"words": ["hen"]}]', '"furry"'),
        ('{"cat": 1, "dog": 1, "hen": 1}', "numbers"),
        ('{"3": ["cat", "dog", "hen"]}', "numbers"),
        ('[["cat", 4], ["dog", 4], ["hen", 2]]', "numbers"),
        ('[{"pet": "cat"}, {"pet": "dog"}, {"pet": "hen"}]', '"pet"'),
    ],
)
def test_these_read_the_same_and_say_what_was_assumed(text, remark):
    found = read_words(text)
    assert (found.words, found.clues, found.spellings) == (PETS, {}, {})
    assert remark in said(found)


@pytest.mark.parametrize(
    "text",
    [
        *(each(f"{{word}}{mark}{{clue}}\n") for mark in (":", ": ", " - ", " — ", "=", *",;|\t")),
        *(each(f"{{word}}{mark}{{clue}}\n") for mark in ("—", "–", "- ", "– ")),
        each("-{word}: {clue}\n"),
        each("{word}\n{clue}\n\n"),
        each("\n1. {word}\n  {clue}\n \n"),
        each("{word} ({clue}), "),
        "pet,hint\n" + each("{word},{clue}\n"),
        each('"{word}","{clue}"\r\n'),
        each("1. {word} - {clue}\n\n"),
        each("{clue},3,{word}\n"),
        "clue,uses,word\n" + each("{clue},3,{word}\n"),
        "Pets,,\n,,\nTerm,Kind,Meaning\n" + each("{word},animal,{clue}\n"),
        "#separator:tab\n#html:false\n" + each("{word}\t{clue}\tpets\n"),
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
    found = read_words(text)
    assert (found.words, found.clues, found.skipped) == (PETS, CLUES, 0)
    assert "clue" in said(found)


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
        (
            "cat\na small pet\n\ndog\nit barks a lot",
            {"cat": "a small pet", "dog": "it barks a lot"},
        ),
        ("cat–pet", {"cat": "pet"}),
        ("cat–small, furry\ndog–loyal, loud", {"cat": "small, furry", "dog": "loyal, loud"}),
        ("pet,hint\ncat,purrs\ndog,barks", {"cat": "purrs", "dog": "barks"}),
        ("front,back\nchat,cat", {"chat": "cat"}),
    ],
)
def test_a_clue_is_not_taken_for_words(text, clues):
    found = read_words(text)
    assert (found.words, found.clues, found.skipped) == (sorted(clues), clues, 0)


@pytest.mark.parametrize("word", ["hint", "back"])
def test_a_word_that_could_head_clues_is_a_word_among_words(word):
    found = read_words(f"parse,{word},hex\nex,ar,pa")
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
def test_a_phrase_that_may_be_something_else_is_kept_with_a_note(text, phrase):
    found = read_words(text)
    assert phrase in found.spellings.values() and "one phrase" in said(found)


def test_words_far_below_pairs_of_lines_are_still_words():
    found = read_words("cat\na small pet\n\n" * 1000 + "dog\nhen\ncat")
    assert (found.words, found.clues) == (PETS, {"cat": "a small pet"})


def test_a_few_counts_do_not_cut_a_title_short():
    found = read_words("hex 413\nparse 12\nar\nex\nthe 39 steps\npa")
    assert (found.words, found.skipped) == (["ar", "ex", "hex", "pa", "parse"], 1)


def test_a_clue_may_have_commas_and_stray_quotation_marks():
    assert read_words("cat:small, furry and aloof\ndog: loyal").clues["cat"].startswith("small, f")
    found = read_words('word,clue\ncat,"it purrs\ndog,"good" boy\nhen,"small, brown"')
    assert found.clues == {"cat": '"it purrs', "dog": '"good" boy', "hen": "small, brown"}


def test_two_columns_of_words_are_flashcards_unless_they_have_headings_of_their_own():
    pairs = "chat,cat\nchien,dog\npoule,hen"
    assert read_words(pairs).clues == {"chat": "cat", "chien": "dog", "poule": "hen"}
    assert 'head them "word" and "clue"' in said(read_words(pairs))
    assert read_words(f"clue,word\n{pairs}").words == PETS
    assert read_words(f"French,English\n{pairs}").clues["chat"] == "cat"
    assert len(read_words(f"Ici,There\n{pairs}").words) == 6


def test_a_lone_heading_is_a_word_unless_the_file_is_a_spreadsheets():
    table, plain = (read_words("Word\ncat\ndog\nhen", name=name) for name in ("a.CSV", "a.txt"))
    assert table.words == PETS and 'Left out "Word"' in said(table)
    assert plain.words == [*PETS, "word"] and "If it is a heading" in said(plain)


def test_phrases_and_hyphens_are_played_by_their_letters():
    found = read_words("Sea\u00a0Lion\nx‑ray\nxray\ncat\nmother-in-law")
    assert found.words == ["cat", "motherinlaw", "sealion", "xray"]
    assert found.spellings == {
        "sealion": "sea lion",
        "xray": "x-ray",
        "motherinlaw": "mother-in-law",
    }
    assert len(read_words("Once in a blue moon\nThe last straw of all").words) == 2
    assert "one phrase" in said(read_words("ice cream\nhot dog"))
    assert read_words("SEA LION    CAT    HOT DOG\nDOG    RED HEN    FOX").words[3] == "hotdog"


def test_what_cannot_be_a_word_is_skipped_and_counted():
    found = read_words("it's\n-ing\ncat\n10th\n1080\nc#\napollo 13\nand/or\ndog\nhen")
    assert found.words == PETS
    assert (found.skipped, found.skipped_examples) == (7, ("it's", "-ing", "10th"))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("separator", ["\n", ","])
def test_turkish_capitals_keep_their_dots(form, separator):
    found = read_words(unicodedata.normalize(form, separator.join(["IŞIK", "İNEK", "KAPI"])))
    assert found.words == ["inek", "kapı", "ışık"] and "Turkish" in said(found)


def test_one_turkish_name_does_not_make_a_list_turkish():
    assert "india" in read_words("İzmir\nIndia\n" + "Portugal\n" * 20).words
    assert read_words("Iron - ağır bir maden\nIce - soğuk").words == ["ice", "iron"]


def test_an_encoding_is_named():
    assert "as KOI8-R" in said(read_words("кот", encoding="KOI8-R"))


@given(
    st.lists(st.text("abcñé", min_size=1, max_size=8), min_size=1, max_size=12),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \n\t", ",", ", ", ";", "\t", " ", ",\n"]),
    st.sampled_from([str, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_no_way_of_saving_changes_the_words(words, separator, case, form):
    text = unicodedata.normalize(form, case(separator.join(words)))
    assert read_words(text).words == sorted(set(words))


@given(st.lists(st.text("abIİıßΣς", max_size=4), max_size=30))
def test_the_quick_way_for_clean_files_reads_what_the_full_way_does(lines):
    text = "\n".join(["a", *lines])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(entries, "BLOCK", 7)
        quick = read_words(text)
        patch.setattr(reader._Reader, "take_clean", lambda *_: False)
        assert read_words(text) == quick


def tokens():
    """Yields words that are part of no other."""
    return (
        "q" + str(n).translate(str.maketrans("0123456789", "abcdefghij")) + "z" for n in count()
    )


def check_that_none_vanishes(text, written):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "EXAMPLES", 10_000)
        patch.setattr(reader, "excerpt", str)
        try:
            found = read_words(text)
        except MisfortuneError as error:
            assert explain(error)
            return
    left_out = [each for note in found.notes if type(note) is LeftOut for each in note.examples]
    kept = " ".join([*found.words, *found.clues.values(), *found.skipped_examples, *left_out])
    assert [word for word in written if word not in kept] == []
    assert found.skipped >= len(found.skipped_examples)


MARKS = [*",;|\t :=#/\"'()[]-", ", ", ": ", " - ", " # ", " (", "  ", " 12", "7 ", "1. ", *"\n" * 9]
MARKS += ["–", "—", "- ", "•", "\n\n", "\n-", ", and ", "), "]


@settings(max_examples=400, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(MARKS), max_size=2), max_size=30), st.integers(1, 4))
def test_nothing_in_a_text_vanishes(marks, repeats):
    pairs = list(zip(tokens(), [*marks, ["\n"]] * repeats, strict=False))
    text = "".join(word + "".join(after) for word, after in pairs)
    check_that_none_vanishes(text, [word for word, _ in pairs])


KEYS = st.sampled_from(["word", "words", "clue", "pets", "id", "7"])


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
    assert read_words(f"{'a' * 32}\n{'b' * 33}").words == ["a" * 32]
    assert read_words(f"cat\n{'b' * 33}").skipped == 1
    assert read_words("cat\nsea lion\ndog", 4, skip_long=False).skipped == 1
    with refused('Line 3 has "horse", of 5 letters', LongWord):
        read_words("cat\n\nHorse\n", 4, skip_long=False)


@pytest.mark.parametrize(
    "text", ["", " \n", "it's\n# cat", "[]", "word,clue,uses", "\x1b[2J" + "a" * 100_000]
)
def test_a_list_with_no_words_is_a_short_printable_error(text):
    with refused("no words") as caught:
        read_words(text)
    assert len(explain(caught.value)) < 200
    assert explain(caught.value).isprintable()


def test_broken_json_is_refused_by_its_line():
    with refused("JSON, but line 3"):
        read_words('{\n"pets": ["cat",\n dog]}')


@pytest.mark.parametrize("separator", "\n,")
def test_the_limit_counts_distinct_words(monkeypatch, separator):
    monkeypatch.setattr(reader, "MAX_WORDS", 2)
    assert read_words(separator.join("ababab")).words == ["a", "b"]
    with refused("more than 2 words"):
        read_words(separator.join("abc"))


@pytest.mark.parametrize("unit", ["ab\n", "ab,", "ab,1\n", "ab: c\n"])
def test_the_time_limit_stops_a_reading_part_way(unit):
    ticks = count()
    with refused("word list could not be read in time", SlowList):
        read_words(unit * 3_000_000, budget=Budget(3, lambda: next(ticks)))
    assert next(ticks) < 6


def test_a_line_that_is_the_whole_file_is_split_only_between_words():
    words = [word for word, _ in zip(tokens(), range(20_000), strict=False)]
    for separator in ", ", " ":
        assert read_words(separator.join(words)).words == sorted(words)


@given(st.text() | st.text("aB1 ,;:\t\n\"'#-é[]{}/"))
def test_any_text_gives_words_or_our_own_error(text):
    with suppress(MisfortuneError):
        found = read_words(text)
        assert found.words == sorted(set(found.words))
        assert all(word.isalpha() for word in found.words)
        assert said(found).isprintable()
