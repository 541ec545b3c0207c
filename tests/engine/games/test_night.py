from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.games.classic import FREE_GUESSES_KEPT, TwoMisses
from misfortune.games.match import PAUSE_AFTER, NotYoursToStop, Score
from misfortune.games.night import (
    INTERVAL,
    NAMING_SECONDS,
    BadRounds,
    BetweenRounds,
    Night,
    deal_rounds,
)
from misfortune.games.settings import Settings
from misfortune.hangman.game import DoesNotFit, House, Misspelt, NotTheWord
from misfortune.hangman.review import NoSuchRound, NothingToReview, to_review
from misfortune.hangman.solver import Solver
from misfortune.moves import Act
from misfortune.vocab.language import ENGLISH
from misfortune.vocab.lexicon import lexicons
from misfortune_bot.bundled import bundled
from tests.engine.deals import ALICE, BOB, CAROL, NINE, START, by, deal, guessed, held, made
from tests.engine.hangman.test_points import CUBE

CHEATING = Night.of(START, [deal(CUBE, None)] * 3)
SPELLING = Night.of(START._replace(list_name="week"), [deal(w, None) for w in ("believe", "cat")])


def dealt(lexicons, asked, *recent, **settings):
    return deal_rounds(lexicons, asked, recent, Settings(**settings), Random(0), Budget())


def ticked(night):
    return night.after(night.deadline)


def test_the_clock_reveals_a_cornered_word_and_then_begins_the_next_round():
    cornered = guessed(CHEATING, *"aceg")
    assert cornered.deadline.at == cornered.changed_at + NAMING_SECONDS and not cornered.scores
    between = ticked(cornered)
    assert between.deadline.at == between.changed_at + INTERVAL
    assert between.overhear(by(BOB), "a") is None
    with pytest.raises(BetweenRounds):
        between.guess(by(BOB), "a")
    second = ticked(between)
    assert [len(each.turns) for each in second.rounds] == [5, 0]
    assert second.repost_at == len(second.turns) and second.standings == {ALICE: 52}


def test_a_stale_press_of_next_round_does_nothing():
    first_over = guessed(CHEATING, *"aceg", "bdfh")
    assert CHEATING.go_on(by(BOB), 1) is None
    second = made(first_over, first_over.go_on(by(BOB), 1))
    second_over = guessed(second, *"aceg", "bdfh")
    assert second.go_on(by(CAROL), 1) is None and second_over.go_on(by(CAROL), 1) is None
    assert len(made(second_over, second_over.go_on(by(CAROL), 2)).rounds) == 3


def test_the_wait_after_two_misses_ends_with_its_round():
    night = guessed(Night.of(START, [deal("dog", 2), deal("cat")]), "x", player=BOB)
    with pytest.raises(TwoMisses):
        guessed(SPELLING, "x", "y", player=BOB).guess(by(BOB, 3), "believe")
    lost = guessed(night, "y", player=BOB)
    assert made(lost, lost.go_on(by(ALICE), 1)).guess(by(BOB, 4), "cat").shown


def test_each_round_has_its_own_pointer_to_word():
    night = made(CHEATING, CHEATING.overhear(by(BOB), "bdfh"))
    assert night.last_move.act is Act.NUDGE and night.overhear(by(BOB), "bdfh") is None
    second = ticked(guessed(night, *"aceg", "bdfh"))
    assert second.overhear(by(BOB), "bdfh").act is Act.NUDGE


def test_a_stopped_night_lets_its_standings_stand():
    night = guessed(guessed(SPELLING, "e", player=CAROL), "believe", player=BOB)
    with pytest.raises(NotYoursToStop):
        night.stop(by(BOB))
    stopped = made(night, night.stop(by(ALICE)))
    assert stopped.standings == {BOB: 30, CAROL: 15} and stopped.repost_at == len(stopped.turns)
    assert stopped.scores == [Score(BOB, True), Score(CAROL, False)]


def test_a_night_that_is_stopped_before_anyone_scores_is_no_loss():
    night = guessed(CHEATING, "a", player=BOB)
    assert made(night, night.stop(by(ALICE))).scores == []


def test_a_cornered_word_can_be_misspelt_too():
    assert CHEATING.overhear(by(BOB), "bdfhh") is None
    assert guessed(CHEATING, *"aceg").overhear(by(BOB), "bdfhh").act is Act.MISSPELT


def test_leaders_draw_and_only_a_bundled_list_pays():
    night = guessed(CHEATING, *"aceg", "bdfh")
    night = ticked(night)
    for guess in *"aceg", "bdfh":  # Bob takes his time, since Alice may be playing too.
        night = made(night, night.guess(by(BOB, 1000), guess))
    night = guessed(ticked(night), "x", player=CAROL)
    assert made(night, night.stop(by(ALICE))).scores == [
        Score(ALICE, False, 82, drew=True),
        Score(BOB, False, 82, drew=True),
        Score(CAROL, False),
    ]


def test_an_idle_night_pauses_and_makes_way():
    paused = ticked(CHEATING)
    assert paused.changed_at == START.at + PAUSE_AFTER and paused.overhear(by(BOB), "a") is None
    assert CHEATING.make_way(by(BOB)) is None and made(paused, paused.make_way(by(BOB))).over


@pytest.mark.parametrize("typed", ["belive", "beleive", "Beleeve!", "believee"])
def test_a_misspelling_is_counted_costs_nothing_and_is_not_kept(typed):
    night = made(SPELLING, SPELLING.overhear(by(BOB), typed))
    assert (night.last_move.act, night.last_move.guess) == (Act.MISSPELT, "")
    assert night.round.game == SPELLING.round.game and night.standings == {BOB: 0}


def test_other_words_are_free_and_chat_is_left_alone():
    with pytest.raises(NotTheWord):
        SPELLING.overhear(by(BOB), "kitchen")
    with pytest.raises(DoesNotFit):
        guessed(SPELLING, "e").guess(by(BOB), "kitchen")
    assert [SPELLING.overhear(by(BOB), chat) for chat in ("lol", "i believe so")] == [None] * 2
    with pytest.raises(Misspelt):
        guessed(SPELLING, *["belive"] * (FREE_GUESSES_KEPT + 1))


@pytest.mark.parametrize(("word", "letters", "absent"), [("believe", 26, "z"), ("γατα", 24, "ω")])
def test_the_keys_give_no_letter_away_and_any_of_them_can_miss(word, letters, absent):
    night = Night.of(START, [deal(word, None)])
    assert len(night.round.game.keys) == letters and night.overhear(by(BOB), "é") is None
    assert made(night, night.overhear(by(BOB), absent)).round.game.lives == 7


def test_the_hardest_words_are_those_most_missed_or_misspelt():
    night = guessed(ticked(guessed(SPELLING, "x", "believe")), "catt", "y", "cat")
    assert [each.game.word for each in night.hardest] == ["cat", "believe"]
    assert guessed(SPELLING, "believe").hardest == []


def test_only_a_round_that_is_over_is_reviewed():
    night = ticked(guessed(CHEATING, *"aceg", "bdfh"))
    assert to_review(night.to_review, None) is night.rounds[0].game
    with pytest.raises(NoSuchRound):
        to_review(night.to_review, 2)
    for each in CHEATING, guessed(SPELLING, "believe"):
        with pytest.raises(NothingToReview):
            to_review(each.to_review, None)


def test_its_spins_vary_in_length_and_share_no_word():
    common = bundled("common", ENGLISH)
    rounds = dealt([common[7], common[8], common[12]], 6)
    assert sorted(game.lexicon.length for game in rounds) == [7, 7, 7, 8, 8, 8]
    words = [word for game in rounds for word in held(game)]
    assert len(words) == len(set(words)) >= 60
    for game in rounds:
        assert game.opening.par == Solver(game.lexicon).par(game.words, Budget())


@pytest.mark.parametrize(("house", "ranked"), [(House.PERFECT, True), (House.FAIR, False)])
def test_it_has_the_servers_house_and_spare_lives(house, ranked):
    night = Night.of(START, dealt([bundled("common", ENGLISH)[8]], 1, house=house, spare_lives=0))
    game = night.round.game
    assert (game.opening.house, night.ranked) == (house, ranked) and game.fits(game.word)
    assert game.lives == (game.opening.par.high + 1 if ranked else 8)


def test_a_small_list_deals_each_entry_once_and_the_longest_unseen_first():
    small = list(lexicons([*NINE.split(), "cat"], clues={"good": "not bad"}).values())
    for asked in None, 30:
        assert sorted(game.word for game in dealt(small, asked)) == sorted([*NINE.split(), "cat"])
    assert {game.word: game.clue for game in dealt(small, None)}["good"] == "not bad"
    assert [game.word for game in dealt(small, 3, *NINE.split())] == ["cat", "ibex", "hope"]
    for asked in 0, 51:
        with pytest.raises(BadRounds):
            dealt(small, asked)
