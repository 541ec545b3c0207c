"""What a worker runs to deal a night."""

from collections.abc import Sequence
from random import Random

from misfortune.budget import Budget
from misfortune.hangman.game import Game
from misfortune.hangman.rounds import deal_rounds
from misfortune.words.lexicon import Lexicon


def deal(
    lexicons: Sequence[Lexicon], rounds: int | None, recent: Sequence[str], budget: Budget
) -> list[Game]:
    return deal_rounds(lexicons, rounds, recent, Random(), budget)
