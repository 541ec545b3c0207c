"""What a worker runs to find the bot's first letter."""

from misfortune.budget import Budget
from misfortune.games.match import Start
from misfortune.games.reverse import Reverse
from misfortune.hangman.par import Par
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.bundled import solver_for


def deal(start: Start, lexicon: Lexicon, par: Par, budget: Budget) -> Reverse:
    return Reverse.deal(start, lexicon, par, solver_for(lexicon), budget)
