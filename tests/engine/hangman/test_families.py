import pickle
from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st

from misfortune.hangman.families import families, narrow
from misfortune.hangman.houses import largest
from misfortune.vocab.letters import capitals, fold
from misfortune.vocab.lexicon import lexicons
from tests.engine.deals import NINE, lexicon_of, word_lists
from tests.refusals import refused


def plain_families(words, letter):
    groups = defaultdict(set)
    for word in words:
        groups[sum(2**n for n, each in enumerate(word) if each == letter)].add(word)
    return groups


def test_a_letter_splits_words_by_where_it_stands():
    lexicon = lexicon_of(NINE)
    split = {f.shown: list(lexicon.spell(f.words)) for f in families(lexicon, 0b111111111, "e")}
    assert split == {
        0b0000: ["ally", "cool", "good"],
        0b0010: ["beta", "deal"],
        0b0100: ["flew", "ibex"],
        0b1001: ["else"],
        0b1000: ["hope"],
    }


@given(word_lists, st.data())
def test_families_agree_with_grouping_in_a_dict(words, data):
    lexicon = lexicon_of(words)
    subset = data.draw(st.integers(1, lexicon.everything))
    letter = data.draw(st.sampled_from(lexicon.alphabet))
    expected = plain_families(lexicon.spell(subset), letter)

    split = families(lexicon, subset, letter)

    assert {shown: set(lexicon.spell(members)) for shown, members in split} == expected
    assert all(narrow(lexicon, subset, letter, shown) == members for shown, members in split)
    kept = min(expected, key=lambda shown: (-len(expected[shown]), shown.bit_count(), shown))
    assert largest(lexicon, subset, letter).shown == kept


@given(word_lists, st.text("abcdñz", max_size=5))
def test_a_lexicon_finds_its_own_words_and_no_others(words, other):
    lexicon = pickle.loads(pickle.dumps(lexicon_of(words)))
    for word in (*words, other):
        assert list(lexicon.spell(lexicon.find(word))) == [word] * (word in words)


def test_an_alphabet_is_the_whole_lists_in_a_natural_order():
    assert lexicons(["año", "zona"])[3].alphabet == "anñoz"


def test_an_alphabet_has_a_limit():
    with refused("101 different letters"):
        lexicons([chr(0x4E00 + n) for n in range(101)])


def test_a_letter_has_one_spelling_and_one_place():
    assert fold("ΛΟΓΟΣ") == fold("λογος") and fold("N\u0303") == "ñ" and fold("İ") == "i"
    assert capitals("straße") == "STRAẞE" and capitals("kapı ki") == "KAPı KI"
