from datetime import date, timedelta
from itertools import count
from random import Random

from misfortune.budget import Budget
from misfortune.hangman import houses
from misfortune.hangman.game import Game, House
from misfortune.hangman.puzzle import Puzzle, decisions
from misfortune.hangman.solver import Solver
from misfortune_bot.bundled import bundled, daily_position, duel_position, solver_for
from misfortune_data import dailies

FOUR_YEARS = [date(2027, 1, 1) + timedelta(days) for days in range(1461)]


def position(game):
    return game.lexicon.length, game.words


def test_a_year_of_dailies_are_won_in_exactly_par():
    solvers = {length: Solver(lexicon) for length, lexicon in bundled("common").items()}
    for day in FOUR_YEARS[:365]:
        game = Game.begin(*daily_position(day))
        solver, par = solvers[game.lexicon.length], game.opening.par
        assert (game.opening.house, game.lives) == (House.PERFECT, par.fair_lives)

        while not game.cornered:
            letter = solver.best_letter(game.words, Budget()).letter
            game = game.after(houses.answer(game, game.check(letter), solver))

        assert game.misses == par.low == par.high, day


def test_four_years_of_dailies_are_distinct_and_of_varied_lengths():
    games = [Game.begin(*daily_position(day)) for day in FOUR_YEARS]

    assert len(set(map(position, games))) == len(games)
    for start in range(len(games) - 7):
        assert len({game.lexicon.length for game in games[start : start + 7]}) >= 4


def test_a_day_always_has_the_same_daily():
    for day in date.min, FOUR_YEARS[0], date.max:
        assert daily_position(day) == daily_position(day)


def test_dailies_take_several_decisions():
    for day in FOUR_YEARS[:10]:
        game = Game.begin(*daily_position(day))

        assert decisions(solver_for(game.lexicon), game.words) >= 3


def test_the_house_needs_no_deadline_against_any_play():
    rng = Random(0)
    for day in FOUR_YEARS[:60]:
        game = Game.begin(*daily_position(day))
        solver = Solver(game.lexicon)
        for letter in rng.sample(game.lexicon.alphabet, 26):
            if letter not in game.answers and not game.over:
                move = houses.answer(game, letter, solver, Budget(20_000, count().__next__))
                assert move.proved
                game = game.after(move)


def test_no_duel_is_a_daily_and_neither_table_is_stale():
    def positions(table):
        for puzzle in map(Puzzle.parse, dailies.lines(table)):
            lexicon = bundled("common")[len(puzzle.board.pattern)]
            assert lexicon.digest.startswith(puzzle.digest), "Run data/build_dailies.py."
            yield lexicon.length, puzzle.board.words(lexicon)

    duels = set(positions(dailies.duels("en")))

    assert len(duels) >= 1000
    assert duels.isdisjoint(positions(dailies.days("en")))
    assert position(Game.begin(*duel_position(Random(0)))) in duels
