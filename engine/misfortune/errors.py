"""The errors that are a user's to read."""


class MisfortuneError(Exception):
    """Its message says what went wrong and what to do, in plain text with no markup."""


class FreeGuess(MisfortuneError):
    """A guess that is no move, and costs nothing."""
