import pytest

from misfortune.games.duel import Duel
from misfortune.hangman.houses import answer
from misfortune.moves import Act, Move
from tests.engine.deals import deal


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("eoc", "xeoc", 1),  # fewer misses
        ("xeoc", "", 1),  # cornering beats walking away
        ("xwhp", "xeoc", 2),  # and beats losing
        ("eoc", "eog", None),
        ("xwhp", "", None),
    ],
)
def test_who_wins_a_duel(first, second, winner):
    duel = Duel.offer(deal(lives=4), 1, 2)
    duel = duel.after(duel.sit_down(2))
    for player, letters in ((1, first), (2, second)):
        for letter in letters:
            duel = duel.after(
                Move(Act.GUESS, player, letter, answer(duel.sides[player], letter).shown)
            )
    duel = duel.after(Move(Act.STOP))
    assert duel.over and duel.winner == winner
