"""`misfortune solve`: the words that fit a board, and the best letter to play."""

import re
import textwrap

import click
from rich.console import Console

from misfortune.budget import Budget
from misfortune.errors import MisfortuneError
from misfortune.hangman.board import Board
from misfortune.hangman.game import HIDDEN
from misfortune.hangman.houses import of_length
from misfortune.hangman.review import explain
from misfortune.prose import counted
from misfortune.words.letters import capitals, fold
from misfortune_bot.solving import solver_for
from misfortune_bot.terminal.par import MEMORY
from misfortune_bot.terminal.words import load_lexicons, words_option


class TakesDashes(click.Command):
    """A pattern such as `-h--` is an argument, though it looks like options."""

    ignore_unknown_options = True

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["--help"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help"] if args == ["-h"] else args)


@click.command(cls=TakesDashes)
@click.argument("pattern")
@click.option("--missed", metavar="LETTERS", default="", help="Letters that are not in the word.")
@words_option
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    default=10,
    show_default=True,
    help="Stop after this long, and print the best letter found.",
)
def solve(pattern: str, missed: str, words: str, seconds: float) -> None:
    """Print the words that fit a board, and the best letter to play.

    PATTERN has - _ . or ? for each hidden letter: -oo- or c__l.
    """
    board = _board(pattern, missed)
    lexicon = of_length(load_lexicons(words), len(board.pattern))
    for letter, _ in board.answers:
        if letter not in lexicon.alphabet:
            raise MisfortuneError(f"{letter!r} is not a letter of this list's alphabet.")
    fitting = board.words(lexicon)
    if not fitting:
        raise MisfortuneError("No word in the list fits. Check the pattern and the missed letters.")

    click.echo(textwrap.fill(" ".join(lexicon.spell(fitting)), 80))
    if fitting.bit_count() == 1:
        click.echo("Only that word fits.")
        return
    click.echo(f"{counted(fitting.bit_count(), 'word')} fit.")
    with Console(stderr=True).status("Searching for the best letter"):  # on a terminal only
        advice = solver_for(lexicon, MEMORY).best_letter(fitting, Budget(seconds))
    click.echo(explain(lexicon, fitting, advice))
    click.echo(f"{'Best letter' if advice.par.exact else 'Best letter so far'}: {advice.letter}")


def _board(pattern: str, missed: str) -> Board:
    pattern = re.sub("[_.?*]", HIDDEN, "".join(fold(pattern).split()))
    missed = re.sub(r"[\s,]", "", fold(missed))
    for letter in missed:
        if letter == HIDDEN:
            raise MisfortuneError("Write the missed letters with no dashes: --missed aei.")
        if letter in pattern:
            raise MisfortuneError(f"{capitals(letter)} is in the pattern, so it cannot be a miss.")
    return Board(pattern, missed)
