from random import Random

import pytest

from misfortune.hangman import houses
from misfortune.hangman.game import House
from misfortune.hangman.par import Par
from tests.engine.deals import lexicon_of

LOOKALIKES = [chr(0x4E00 + n) + "z" for n in range(32)]


@pytest.mark.parametrize("spare", [None, 10])
@pytest.mark.parametrize("house", [House.LARGEST, House.PERFECT])
def test_the_default_lives_never_outnumber_the_letters(house, spare):
    game = houses.deal(lexicon_of(LOOKALIKES), house, None, Par(3, 32), Random(0), spare=spare)

    assert game.lives == len(game.lexicon.alphabet) == 33
