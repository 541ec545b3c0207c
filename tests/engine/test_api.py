import doctest
from pathlib import Path

import pytest

import misfortune


@pytest.mark.parametrize("name", ["library.md", "par.md"])
def test_the_manuals_examples_are_true(name):
    page = Path(__file__).parents[2] / "docs" / name
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert tried and not failed


@pytest.mark.parametrize(("words", "error"), [("cat dog", TypeError), (["it's"], ValueError)])
def test_words_that_are_not_words_are_refused(words, error):
    with pytest.raises(error):
        misfortune.par(words, 3)


def test_words_are_folded_and_counted_once():
    assert misfortune.deal(["Cat", "cat\n", "DOG", ""], 3).words_left == 2
