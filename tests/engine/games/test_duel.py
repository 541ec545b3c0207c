import pytest

from misfortune.games.duel import (
    ACCEPT_SECONDS,
    DUEL_SECONDS,
    Duel,
    DuelTakesTwo,
    NotInDuel,
    NotYoursToAccept,
)
from misfortune.games.match import NotYourGame
from tests.engine.deals import ALICE, BOB, CAROL, NOON, START, by, deal, guessed, made

OFFER = Duel.offer(START, deal(lives=4), BOB)
BEGUN = made(OFFER, OFFER.join(by(BOB)))


@pytest.mark.parametrize(
    ("first", "second", "winner", "points"),
    [
        ("eoc", "xeoc", ALICE, [92, 0]),  # fewer misses
        ("xeoc", "", ALICE, [72, 0]),  # cornering beats walking away
        ("xwhp", "xeoc", BOB, [0, 72]),  # and beats losing
        ("eoc", "eog", None, [46, 46]),
        ("xwhp", "", None, [0, 0]),
    ],
)
def test_who_wins_a_duel_and_what_they_earn(first, second, winner, points):
    duel = guessed(guessed(BEGUN, *first), *second, player=BOB)
    duel = duel.after(duel.deadline) if duel.deadline else duel
    assert duel.over and duel.winner == winner
    assert [score.drew for score in duel.scores] == [winner is None] * 2
    assert [score.points for score in duel.scores] == points


def test_the_clock_runs_from_the_offer_and_then_from_the_acceptance():
    assert (OFFER.deadline.at, BEGUN.deadline.at) == (
        NOON + ACCEPT_SECONDS,
        NOON + 1 + DUEL_SECONDS,
    )
    assert OFFER.after(OFFER.deadline).scores == []


def test_who_may_do_what():
    for error, attempt in [
        (DuelTakesTwo, lambda: Duel.offer(START, deal(), ALICE)),
        (NotYoursToAccept, lambda: OFFER.join(by(ALICE))),
        (NotInDuel, lambda: OFFER.decline(by(CAROL))),
        (NotYourGame, lambda: OFFER.guess(by(ALICE), "e")),
        (NotYourGame, lambda: BEGUN.guess(by(CAROL), "e")),
    ]:
        with pytest.raises(error):
            attempt()
    assert BEGUN.decline(by(BOB)) is None


def test_a_player_can_give_up_only_their_own_side():
    duel = made(BEGUN, BEGUN.stop(by(BOB)))
    assert duel.playing == [ALICE] and duel.stop(by(BOB)) is None


def test_pings_cannot_be_sent_in_a_stream():
    def challenge(challenger, rival, **where):
        return Duel.offer(START._replace(id=1, player=challenger, **where), deal(), rival)

    assert OFFER.may_ping(
        [OFFER, challenge(CAROL, BOB, guild_id=9), *[challenge(ALICE, CAROL)] * 2]
    )
    assert not OFFER.may_ping([challenge(ALICE, CAROL)] * 3)
    assert not OFFER.may_ping([challenge(CAROL, BOB)])
