"""What can happen in a game. Every game is its opening and its moves, and nothing else."""

from dataclasses import dataclass
from enum import StrEnum

NOBODY = 0
"""The player of a move that the clock makes, or of a game with no names."""


class Act(StrEnum):
    GUESS = "guess"
    HINT = "hint"
    STOP = "stop"
    PAUSE = "pause"
    WAKE = "wake"  # shows that someone is there, and changes nothing else
    NUDGE = "nudge"  # the player typed a word, and is told how to guess one
    MISSPELT = "misspelt"  # the player all but spelt the word; what they typed is not kept
    ACCEPT = "accept"  # a duel
    ANSWER = "answer"  # the bot's guess, in a reverse game
    TAKE_BACK = "take back"
    REVEAL = "reveal"  # ends a night's round, once the house is cornered
    NEXT = "next"  # follows each round, and holds its word


@dataclass(frozen=True, slots=True)
class Move:
    act: Act
    player: int = NOBODY
    guess: str = ""  # a letter or a whole word
    shown: int = 0  # the answer: bit n is set if the guess stands at position n, so 0 is a miss
    proved: bool = True  # False if the search behind the move ran out of time
