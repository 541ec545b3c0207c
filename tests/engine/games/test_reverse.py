import pytest

from misfortune.budget import Budget
from misfortune.games.reverse import NotYourWord, Reverse, TooLongToReverse
from misfortune.hangman.families import positions
from misfortune.hangman.solver import Solver
from tests.engine.deals import ALICE, BOB, NINE, START, by, deal, made


def begin(words=NINE):
    game = deal(words)
    return Reverse.deal(START, game.lexicon, game.opening.par, Solver(game.lexicon), Budget())


def told(match, shown):
    return made(match, match.answer(by(ALICE), match.question, shown))


@pytest.mark.parametrize("word", NINE.split())
def test_the_bot_finds_any_word_within_par(word):
    match = begin()
    while match.asking:
        match = told(match, positions(word, match.asking))
    assert match.game.word == word and match.game.misses <= match.game.opening.par.high
    assert not match.over


def test_only_the_thinker_answers_and_a_double_tap_counts_once():
    match = begin()
    with pytest.raises(NotYourWord):
        match.answer(by(BOB), 0, 0)
    assert told(match, 0).answer(by(ALICE), 0, 0) is None


def test_answers_are_taken_back_one_at_a_time():
    first = begin()
    second = told(first, 0)
    match = told(second, 0b1111)
    assert (match.dead_end, match.game) == (0b1111, second.game)
    for earlier in second, first:
        match = made(match, match.take_back(by(ALICE), match.question))
        assert (match.game, match.asking, match.dead_end) == (earlier.game, earlier.asking, None)
    assert match.take_back(by(ALICE), match.question) is None


def test_a_word_must_fit_one_menu():
    with pytest.raises(TooLongToReverse):
        begin(["a" * 26, "b" * 26])
