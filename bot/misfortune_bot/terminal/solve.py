"""`misfortune par` and `misfortune solve`: how hard a length is, and the best letter to play."""

import re
import textwrap
from functools import partial

import click
from rich.console import Console

from misfortune.budget import Budget
from misfortune.hangman.board import Board
from misfortune.hangman.game import HIDDEN
from misfortune.hangman.houses import of_length
from misfortune.hangman.review import advise
from misfortune.vocab.language import Language
from misfortune.vocab.letters import capitals, fold
from misfortune_bot.bundled import solver_for
from misfortune_bot.locales import Refusal, _, ngettext
from misfortune_bot.locales.hangman import why
from misfortune_bot.terminal.files import reading_options
from misfortune_bot.terminal.language import language_option
from misfortune_bot.terminal.words import load_lexicons, words_option

MEMORY = 512 << 20  # a long search has the process to itself
seconds_option = partial(click.option, "--seconds", type=click.FloatRange(min=0), show_default=True)


@click.command()
@click.option("--length", type=int, required=True, help="Letters in the word.")
@words_option
@reading_options
@language_option
@seconds_option(default=60, help="Stop after this long, and print the bounds that were proved.")
def par(length: int, words: str, language: Language, seconds: float, **choice: str) -> None:
    """Print the misses that a perfect house can force on a perfect player."""
    lexicon = of_length(load_lexicons(words, language, **choice), length)
    words = ngettext("{count} word", "{count} words", len(lexicon))
    click.echo(
        ngettext("{words} of {count} letter.", "{words} of {count} letters.", length, words=words)
    )
    solver = solver_for(lexicon, MEMORY)
    with Console(stderr=True).status(_("Searching")) as status:  # shown on a terminal only
        for proved in solver.narrowing(lexicon.everything, Budget(seconds)):
            status.update(_("Searching: par is {par}", par=proved))
    if not proved.exact:
        click.echo(_("Time ran out. More --seconds may close the gap."), err=True)
    click.echo(
        ngettext(
            "It can always be won with {count} life.",
            "It can always be won with {count} lives.",
            proved.high + 1,
        )
    )
    click.echo(f"par {proved}")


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
@reading_options
@language_option
@seconds_option(default=10, help="Stop after this long, and print the best letter found.")
def solve(
    pattern: str, missed: str, words: str, language: Language, seconds: float, **choice: str
) -> None:
    """Print the words that fit a board, and the best letter to play.

    PATTERN has - _ . or ? for each hidden letter: -oo- or c__l.
    """
    board = _board(language.plain(fold(pattern)), language.plain(fold(missed)))
    lexicon = of_length(load_lexicons(words, language, **choice), len(board.pattern))
    for letter, _shown in board.answers:
        if letter not in lexicon.alphabet:
            raise Refusal(
                _("{letter} is not a letter of this list's alphabet.", letter=repr(letter))
            )
    fitting = board.words(lexicon)
    if not fitting:
        raise Refusal(_("No word in the list fits. Check the pattern and the missed letters."))

    click.echo(textwrap.fill(" ".join(each.spelling for each in lexicon.headwords(fitting)), 80))
    if fitting.bit_count() == 1:
        click.echo(_("Only that word fits."))
        return
    click.echo(ngettext("{count} word fits.", "{count} words fit.", fitting.bit_count()))
    with Console(stderr=True).status(_("Searching for the best letter")):  # on a terminal only
        hint = advise(solver_for(lexicon, MEMORY), fitting, Budget(seconds))
    click.echo(why(hint))
    if hint.par.exact:
        click.echo(_("Best letter: {letter}", letter=hint.letter))
    else:
        click.echo(_("Best letter so far: {letter}", letter=hint.letter))


def _board(pattern: str, missed: str) -> Board:
    pattern = re.sub("[_.?*]", HIDDEN, "".join(pattern.split()))
    missed = re.sub(r"[\s,]", "", missed)
    for letter in missed:
        if letter == HIDDEN:
            raise Refusal(_("Write the missed letters with no dashes: --missed aei."))
        if letter in pattern:
            raise Refusal(
                _("{letter} is in the pattern, so it cannot be a miss.", letter=capitals(letter))
            )
    return Board(pattern, missed)
