"""What a worker runs for the game loop."""

from misfortune.budget import Budget
from misfortune.games.match import SlowMove
from misfortune.moves import Move
from misfortune_bot.bundled import solver_for


def find_move(slow: SlowMove, budget: Budget) -> Move:
    return slow.find(solver_for(slow.lexicon), budget)
