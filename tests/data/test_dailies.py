from datetime import date, timedelta
from itertools import count
from random import Random

import pytest

from misfortune.budget import Budget
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.hangman.puzzle import Puzzle, decisions
from misfortune.hangman.solver import Solver
from misfortune.vocab.language import PLAYABLE
from misfortune_bot.bundled import bundled, daily_position, duel_position, solver_for
from misfortune_data import dailies

pytestmark = pytest.mark.parametrize("language", PLAYABLE.values(), ids=PLAYABLE)


def days(number):
    return [date(2027, 1, 1) + timedelta(day) for day in range(number)]


def position(game):
    return game.lexicon.length, game.words


def test_a_years_sample_of_dailies_is_won_in_exactly_par(language):
    solvers = {length: Solver(lexicon) for length, lexicon in bundled("common", language).items()}
    for day in days(365)[::4]:
        game = Game.begin(*daily_position(day, language))
        solver, par = solvers[game.lexicon.length], game.opening.par
        assert (game.opening.house, game.lives) == (House.PERFECT, par.fair_lives)

        while not game.cornered:
            letter = solver.best_letter(game.words, Budget()).letter
            game = game.after(houses.answer(game, game.check(letter), solver))

        assert game.misses == par.low == par.high, day


def test_a_whole_cycle_of_dailies_is_distinct_and_of_varied_lengths(language):
    cycle = days(len(dailies.lines(dailies.days(language.code))))
    games = [Game.begin(*daily_position(day, language)) for day in cycle]

    assert len(set(map(position, games))) == len(games) >= 400
    lengths = [game.lexicon.length for game in games]
    assert len(set(lengths)) >= 3
    for start in range(len(games) - 20):
        assert len(set(lengths[start : start + 7])) >= 2
        assert set(lengths[start : start + 20]) == set(lengths)


def test_a_day_always_has_the_same_daily(language):
    for day in date.min, date(2027, 1, 1), date.max:
        assert daily_position(day, language) == daily_position(day, language)


def test_dailies_take_several_decisions(language):
    for day in days(10):
        game = Game.begin(*daily_position(day, language))

        assert decisions(solver_for(game.lexicon), game.words) >= 3


def test_the_house_needs_no_deadline_against_any_play(language):
    rng = Random(0)
    for day in days(30):
        game = Game.begin(*daily_position(day, language))
        solver = Solver(game.lexicon)
        for letter in rng.sample(game.lexicon.alphabet, len(game.lexicon.alphabet)):
            if letter not in game.answers and not game.over:
                move = houses.answer(game, letter, solver, Budget(20_000, count().__next__))
                assert move.proved
                game = game.after(move)


def test_no_duel_is_a_daily_and_neither_table_is_stale(language):
    def positions(table):
        for puzzle in map(Puzzle.parse, dailies.lines(table)):
            lexicon = bundled("common", language)[len(puzzle.board.pattern)]
            assert lexicon.digest.startswith(puzzle.digest), "Run data/build_language.py."
            yield lexicon.length, puzzle.board.words(lexicon)

    duels = set(positions(dailies.duels(language.code)))

    assert len(duels) >= 200
    assert duels.isdisjoint(positions(dailies.days(language.code)))
    assert position(Game.begin(*duel_position(Random(0), language))) in duels
