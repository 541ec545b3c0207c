import pickle
from collections import ChainMap
from dataclasses import fields
from datetime import date

import pytest

from misfortune.errors import FreeGuess, MisfortuneError
from misfortune.reading.grid import EmptyGrid
from misfortune.vocab.language import ENGLISH, Language
from misfortune_bot.app import FEATURES, HangmanCog
from misfortune_bot.locales import _, dated, listed, ngettext, ranges, speaking
from misfortune_bot.locales.files import explain
from misfortune_bot.locales.refusals import SENTENCES
from tests.locales import made_up

EXAMPLES = {
    int: 3,
    bool: False,
    str: "word",
    list[int]: [3, 4],
    MisfortuneError: EmptyGrid(),
    Language: ENGLISH,
}


def errors(base=MisfortuneError):
    return [each for kind in base.__subclasses__() for each in (kind, *errors(kind))]


@pytest.mark.parametrize("kind", [each for each in errors() if each is not FreeGuess])
def test_every_error_has_a_sentence_and_can_come_back_from_a_worker(kind):
    arguments = [EXAMPLES[field.type] for field in fields(kind)]
    error = kind(*arguments)
    sentences = ChainMap(SENTENCES, *(each.sentences for each in [HangmanCog, *FEATURES]))
    assert explain(pickle.loads(pickle.dumps(error)), sentences) == explain(error, sentences) != ""


def test_plurals_numbers_lists_and_dates_follow_the_catalogue(tmp_path):
    def said():
        words = [ngettext("{count} word", "{count} words", n) for n in (1, 2, 21_000)]
        return [*words, listed("abc"), dated(date(2026, 1, 2), "MMMMd"), _("Not a message")]

    english = ["1 word", "2 words", "21,000 words", "a, b and c", "2 January", "Not a message"]
    assert said() == english and ranges([3, 4, 5, 7, 8]) == "3 to 5, 7 and 8"
    word, words = made_up.translated(("word", "words"))
    with speaking(made_up.write(tmp_path / "uk.po")):
        assert said()[:3] == [f"1 {word}", f"2 {words}", f"21\xa0000 {words}Ї"]
        assert said()[3:] == ["a, b і c", "2 січня", "Not a message"]
    assert said() == english
