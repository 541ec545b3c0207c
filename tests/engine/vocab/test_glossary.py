"""Spellings and clues, in a lexicon and on their way back to a file."""

import gc
import hashlib
import pickle
import weakref

from hypothesis import given
from hypothesis import strategies as st

from misfortune.budget import Budget
from misfortune.vocab.letters import letters_of
from misfortune.vocab.lexicon import lexicons, parse_lexicon
from misfortune_bot.cogs.lists import jobs
from tests.sent import words_in


def by_length(text, name=""):
    found = words_in(text, name)
    return lexicons(found.words, spellings=found.spellings, clues=found.clues)


def test_a_list_of_plain_words_has_the_digest_that_it_always_had():
    lexicon = by_length("cat\ndog\nsea lion - it barks")[3]
    assert lexicon.digest == hashlib.sha256(b"acdegilnost\n3\ncatdog").hexdigest()


def test_spellings_and_clues_are_stored_and_reach_a_worker():
    lexicon = by_length("zebra\nx-ray - it sees bones\nbat\nhare - it runs\nwolf")[4]
    for copy in parse_lexicon(lexicon.text), pickle.loads(pickle.dumps(lexicon)):
        assert copy == lexicon
        assert copy.headword("xray") == ("x-ray", "it sees bones")
        assert copy.headword("wolf") == ("wolf", "")
    assert lexicon.digest != by_length("zebra\nx-ray\nbat\nhare\nwolf")[4].digest


def test_a_parsed_lexicon_is_shared_while_it_is_held_and_no_longer():
    lexicon = parse_lexicon("abz\n2\nabza")
    assert parse_lexicon(lexicon.text) is lexicon
    held = weakref.ref(lexicon)
    del lexicon
    gc.collect()
    assert held() is None


SPELLINGS = st.from_regex(r"[abıñ]{1,3}([ '-][abıñ]{1,2}){0,5}", fullmatch=True)
CLUES = st.from_regex(r"""([ab7#":,;|=(+@'-]{1,3}( [ab"',-]{1,3}){0,3})?""", fullmatch=True)


@given(st.dictionaries(SPELLINGS, CLUES, min_size=1, max_size=8))
def test_a_download_reads_back_as_the_same_list(entries):
    words = {letters_of(spelling): spelling for spelling in entries}
    spellings = {word: spelling for word, spelling in words.items() if word != spelling}
    clues = {word: entries[spelling] for word, spelling in words.items()}
    stored = lexicons(words, spellings=spellings, clues=clues)
    [(name, data)] = jobs.as_files("sea", [*stored.values()], Budget()).items()
    assert by_length(data.decode(), name) == stored


def test_a_large_download_comes_in_whole_files_within_the_limit(monkeypatch):
    monkeypatch.setattr(jobs, "FILE_BYTES", 60)
    stored = by_length("\n".join(f"{letter}ος - clue {letter}" for letter in "αβγδεζηθ"))
    parts = [*jobs.as_files("sea", [*stored.values()], Budget()).values()]
    assert len(parts) > 1 and max(map(len, parts)) <= 60
    assert "αος,clue α" in parts[0].decode()
    assert sum(len(words_in(part.decode()).clues) for part in parts) == 8
