"""What a worker runs to deal a night."""

from collections.abc import Sequence
from random import Random

from misfortune.budget import Budget
from misfortune.games.settings import Settings
from misfortune.hangman.game import Game
from misfortune.hangman.rounds import deal_rounds
from misfortune.vocab.lexicon import Lexicon


def deal(
    lexicons: Sequence[Lexicon],
    rounds: int | None,
    recent: Sequence[str],
    settings: Settings,
    budget: Budget,
) -> list[Game]:
    return deal_rounds(
        lexicons, rounds, recent, Random(), budget, settings.house, settings.spare_lives
    )
