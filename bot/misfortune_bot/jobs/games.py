"""The solver's answers, a hunt's grid, and pictures."""

from collections.abc import Mapping
from datetime import datetime
from random import Random

from misfortune.budget import Budget
from misfortune.games.hunt import Hunt
from misfortune.games.reverse import Reverse
from misfortune.grids.grid import Grid, Path
from misfortune.hangman import houses, review
from misfortune.hangman.game import Game
from misfortune.hangman.par import Par
from misfortune.moves import Move
from misfortune.words.lexicon import Lexicon
from misfortune_bot.jobs.grids import bundled_words
from misfortune_bot.solving import solver_for
from misfortune_bot.views import tiles
from misfortune_bot.views.charts import weekly_chart, words_left_chart
from misfortune_data import words


def answer(game: Game, guess: str, budget: Budget) -> Move:
    return houses.answer(game, guess, solver_for(game.lexicon), budget)


def hint(game: Game, budget: Budget) -> review.Hint:
    return review.hint(game, solver_for(game.lexicon), budget)


def reviewed(game: Game, budget: Budget) -> tuple[list[review.Step], bytes]:
    steps = review.review(game, solver_for(game.lexicon), budget)
    return steps, words_left_chart(steps)


def deal_reverse(lexicon: Lexicon, par: Par, budget: Budget) -> Reverse:
    return Reverse.deal(lexicon, par, solver_for(lexicon), budget)


def answer_reverse(reverse: Reverse, shown: int, budget: Budget) -> Move:
    return reverse.answer(shown, solver_for(reverse.game.lexicon), budget)


def chart_weeks(points: Mapping[datetime, int], _budget: Budget) -> bytes:
    return weekly_chart(points)


def deal_hunt(budget: Budget) -> Hunt:
    common = sorted(word for tier in words.tiers("common") for word in tier)
    return Hunt.deal(common, bundled_words().words, sorted(words.blocked()), Random(), budget)


def draw_grid(grid: Grid, path: Path, _budget: Budget) -> bytes:
    return tiles.draw(grid, path)
