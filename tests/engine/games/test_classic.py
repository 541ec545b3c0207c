import pytest

from misfortune.games.classic import (
    FREE_GUESSES_KEPT,
    Classic,
    MustWait,
    NotPlaying,
    TwoMisses,
)
from misfortune.games.match import DAY, PAUSE_AFTER, NotYoursToStop, Score, SlowMove, Turn
from misfortune.games.settings import Settings
from misfortune.hangman.game import AlreadyTried, House
from misfortune.hangman.points import Handicap
from misfortune.moves import Act, Move
from tests.engine.deals import ALICE, BOB, NOON, START, by, deal, guessed, made
from tests.engine.hangman.test_points import CUBE

FRESH = Classic(START, deal(CUBE, None))
CORNERED = guessed(guessed(FRESH, *"ace"), "g", player=BOB)


def test_an_idle_game_pauses_and_ends_a_day_after_its_last_move():
    paused = FRESH.after(FRESH.deadline)
    assert paused.changed_at == NOON + PAUSE_AFTER and paused.overhear(by(BOB), "a") is None
    assert paused.deadline == Turn(Move(Act.STOP), NOON + DAY)
    assert made(paused, paused.wake(by(BOB))).overhear(by(BOB), "a")


def test_a_won_game_ends_by_the_clock_or_for_the_next_one():
    assert CORNERED.deadline.move.act is Act.STOP and CORNERED.holds_channel
    assert not made(CORNERED, CORNERED.make_way(by(BOB))).holds_channel
    assert FRESH.make_way(by(BOB)) is None and FRESH.after(FRESH.deadline).make_way(by(BOB))


def test_who_may_stop_a_game():
    with pytest.raises(NotYoursToStop):
        FRESH.stop(by(BOB))
    for match, attempt in [
        (FRESH, by(ALICE)),
        (FRESH, by(BOB, moderator=True)),
        (FRESH.after(FRESH.deadline), by(BOB)),
        (CORNERED, by(BOB)),
    ]:
        assert made(match, match.stop(attempt)).over


def test_an_event_counts_once_and_never_in_a_later_game():
    match = FRESH.after(Turn(Move(Act.WAKE), NOON, event_id=101))
    assert [match.is_new(event_id) for event_id in (99, 100, 101, 102)] == [False] * 3 + [True]


def test_a_repeat_changes_nothing_but_is_noted():
    match = guessed(FRESH, "a", "A")
    assert match.last_move == Move(Act.WAKE, ALICE, "a") and len(match.game.guesses) == 1


def test_the_wait_is_each_players_own():
    match, slow = guessed(FRESH, "a"), Settings(wait=30)
    with pytest.raises(MustWait) as caught:
        match.guess(by(ALICE, 11, settings=slow), "c")
    assert caught.value.seconds == 20
    assert match.guess(by(BOB, 11, settings=slow), "c").guess == "c"
    assert match.guess(by(ALICE, 31, settings=slow), "c").guess == "c"


def test_repeats_obey_the_wait_and_only_so_many_are_kept():
    match = guessed(guessed(FRESH, "a"), *"a" * FREE_GUESSES_KEPT, player=BOB)
    with pytest.raises(MustWait):
        match.guess(by(BOB, 30, settings=Settings(wait=30)), "a")
    with pytest.raises(AlreadyTried):
        match.guess(by(BOB), "a")
    assert match.overhear(by(BOB), "a") is None and match.wake(by(BOB)) is None


def test_after_two_misses_a_player_waits_only_if_others_are_playing():
    match = guessed(FRESH, "a", "c", player=BOB)
    with pytest.raises(TwoMisses):
        match.guess(by(BOB, 3), "e")
    assert match.guess(by(BOB, 12), "e") and match.guess(by(ALICE, 3), "e")
    assert guessed(FRESH, "a", "c").guess(by(ALICE, 3), "e")
    alone = made(FRESH, FRESH.guess(by(BOB), "a"), after=PAUSE_AFTER)
    assert guessed(alone, "c", player=BOB).guess(by(BOB, PAUSE_AFTER + 2), "e")


def test_a_word_that_fits_gets_one_pointer_a_game():
    nudged = made(FRESH, FRESH.overhear(by(BOB), "Bdfh!"))
    assert nudged.last_move == Move(Act.NUDGE, BOB) and nudged.game == FRESH.game
    assert nudged.overhear(by(ALICE), "aceg") is None and FRESH.overhear(by(BOB), "abcd") is None


def test_chat_on_a_blank_board_does_not_silence_a_word_that_fits_the_letters_shown():
    match = Classic(START, deal("abcde abcdf abcgh xyzxy"))
    match = guessed(made(match, match.overhear(by(BOB), "xyzxy")), "a")
    assert match.overhear(by(BOB), "aaxyz") is None
    match = made(match, match.overhear(by(ALICE), "axxxx"))
    assert match.last_move.act is Act.NUDGE and match.overhear(by(ALICE), "abcde") is None


def test_looking_at_an_abandoned_game_does_not_make_it_hard_to_replace():
    paused = FRESH.after(FRESH.deadline)
    woken = made(paused, paused.wake(by(BOB)))
    assert woken.make_way(by(BOB)) and not guessed(woken, "a").make_way(by(BOB))


def test_only_a_player_may_take_a_hint():
    with pytest.raises(NotPlaying):
        FRESH.hint(by(BOB), "a")
    assert guessed(FRESH, "a", player=BOB).hint(by(BOB), "c").player == BOB


def test_only_the_perfect_house_needs_a_search():
    perfect = Classic(START, deal(house=House.PERFECT))
    assert isinstance(perfect.guess(by(BOB), "e"), SlowMove)
    assert guessed(perfect, "e", player=BOB).last_move.player == BOB
    assert isinstance(FRESH.guess(by(BOB), "e"), Move)


def test_a_hint_that_was_overtaken_by_a_guess_costs_nothing():
    assert made(FRESH, FRESH.hint(by(ALICE), "a")).handicap is Handicap.HINT
    with pytest.raises(AlreadyTried):
        guessed(FRESH, "a").hint(by(ALICE), "a")


def test_scores_come_with_the_cornering_and_leave_out_a_forgotten_player():
    assert FRESH.scores == [] and CORNERED.scores
    ended = CORNERED.after(CORNERED.deadline)
    assert ended.scores == [Score(ALICE, True, 39, 0, "bdfh"), Score(BOB, True, 13, 0, "bdfh")]
    assert [score.player for score in guessed(CORNERED, "bdfh", player=-7).scores] == [ALICE, BOB]


@pytest.mark.parametrize(
    ("where", "why"),
    [({"guild_id": 0}, Handicap.NO_SERVER), ({"list_name": "pets"}, Handicap.OWN_LIST)],
)
def test_an_unranked_win_counts_but_earns_nothing(where, why):
    match = guessed(Classic(START._replace(**where), FRESH.game), *"aceg", "bdfh")
    assert (match.handicap, match.scores) == (why, [Score(ALICE, True)])
