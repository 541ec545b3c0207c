"""The errors that are a user's to read."""

from misfortune.words.letters import capitals


class MisfortuneError(Exception):
    """Its message says what went wrong and what to do, in plain text with no markup."""


class FreeGuess(MisfortuneError):
    """A guess that is no move, and costs nothing."""


class AlreadyTried(FreeGuess):
    def __init__(self, guess: str) -> None:
        super().__init__(f"{capitals(guess)} has been tried already.")
        self.guess = guess
