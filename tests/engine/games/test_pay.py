from random import Random

from benchmarks import pay


def test_a_minute_of_each_game_pays_within_a_factor_of_two_of_the_others():
    """A night is left out, since its deal goes by the clock. Its rounds pay as spins do."""
    games = {pay.blank: 60, pay.spun: 30, pay.daily: 40, pay.duel: 30, pay.hunt: 2}
    rates = [pay.points_a_minute(deal, count, Random(0)) for deal, count in games.items()]
    assert max(rates) < 2 * min(rates), rates
