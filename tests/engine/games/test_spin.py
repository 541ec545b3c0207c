from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from misfortune.budget import Budget
from misfortune.games.classic import Classic
from misfortune.games.spin import RECENT, is_unplayed, next_deal, spin
from misfortune.hangman.game import House
from misfortune.hangman.solver import Solver
from misfortune.moves import NOBODY
from misfortune.vocab.language import ENGLISH
from misfortune_bot.bundled import bundled
from tests.engine.deals import ALICE, BOB, NINE, NOON, START, by, deal, guessed, held, lexicon_of

COMMON = bundled("common", ENGLISH)


@pytest.mark.parametrize("seed", range(6))
def test_a_spin_has_a_free_letter_or_two_and_its_own_exact_par(seed):
    lexicon, rng = COMMON[6 + seed % 3], Random(seed)
    recent = rng.sample(list(lexicon.spell(lexicon.everything)), RECENT)
    spun = spin(lexicon, recent, rng, Budget())
    game = spun.deal(House.LARGEST, None, rng)

    assert len(game.answers) in (1, 2) and any(game.answers.values())
    assert held(game) == set(lexicon.spell(spun.words)) and held(game).isdisjoint(recent)
    alone = lexicon_of(held(game))
    assert game.opening.par == Solver(alone).par(alone.everything, Budget())
    assert game.opening.par.exact and game.lives == game.opening.par.fair_lives
    assert spun.deal(House.FAIR, None, rng).word in held(game)


def test_a_small_list_has_no_spin():
    assert spin(lexicon_of(NINE), [], Random(0), Budget()) is None


def test_the_bot_deals_three_times_a_day_in_waking_hours():
    zone, now, times = "Australia/Sydney", NOON, []
    for _ in range(9):  # The clocks there go forward on the second day.
        now = next_deal(1800, zone, now)
        times.append(f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}")
    assert times == ["11:30", "15:30", "19:30"] * 3


def test_the_bots_spin_belongs_to_whoever_first_guesses():
    dealt = Classic(START._replace(player=NOBODY), deal())
    assert is_unplayed(dealt) and is_unplayed(dealt.after(dealt.deadline))
    assert dealt.make_way(by(ALICE)) and not is_unplayed(Classic(START, deal()))
    played = guessed(dealt, "e", player=BOB)
    assert not is_unplayed(played) and played.make_way(by(ALICE)) is None and played.stop(by(BOB))
