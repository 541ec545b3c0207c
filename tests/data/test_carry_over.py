from pathlib import Path

import pytest

from misfortune.hangman.board import Board
from misfortune.hangman.puzzle import DIGEST_DIGITS, Puzzle
from misfortune.vocab.language import ENGLISH
from misfortune.vocab.lexicon import lexicons
from misfortune_data import book, dailies

BEFORE = lexicons(["bat", "cat", "cot", "dot"])
REORDERED = lexicons(["cat", "cot", "dot"], ["bat"])
WITHOUT_BAT = lexicons(["cat", "cot", "dot"])


def line(lexicons, pattern):
    return Puzzle(lexicons[3].digest[:DIGEST_DIGITS], Board(pattern, ""), 1).line


@pytest.fixture
def change_to(monkeypatch, tmp_path):
    """Saves a book and two positions for `BEFORE`, and returns a way to change that list."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "data")
    from carry_over import carry_over

    for module in book, dailies:
        monkeypatch.setattr(module, "ROOT", tmp_path)
    book.folder("en").mkdir(parents=True)
    book.path("en", BEFORE[3].digest).write_text("proofs")
    for table in dailies.days("en"), dailies.duels("en"):
        dailies.write(table, [line(BEFORE, "-a-"), line(BEFORE, "-o-")])
    return lambda after: carry_over(ENGLISH, {"common": BEFORE}, {"common": after})


def test_a_word_that_changes_tier_costs_no_book_and_no_position(change_to, capsys):
    change_to(REORDERED)

    assert book.path("en", REORDERED[3].digest).read_text() == "proofs"
    assert dailies.lines(dailies.days("en")) == [line(REORDERED, "-a-"), line(REORDERED, "-o-")]
    assert capsys.readouterr().out == ""


def test_a_removed_word_leaves_stale_only_what_held_it(change_to, capsys):
    change_to(WITHOUT_BAT)

    assert not book.path("en", WITHOUT_BAT[3].digest).exists()
    assert "--lists common --lengths 3" in capsys.readouterr().out
    for table in dailies.days("en"), dailies.duels("en"):
        assert dailies.lines(table) == [line(BEFORE, "-a-"), line(WITHOUT_BAT, "-o-")]
