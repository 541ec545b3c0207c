"""`misfortune par`: how hard the words of one length are."""

import click
from rich.console import Console

from misfortune.budget import Budget
from misfortune.hangman.houses import of_length
from misfortune.vocab.language import Language
from misfortune_bot.bundled import solver_for
from misfortune_bot.locales import _, ngettext
from misfortune_bot.terminal.files import reading_options
from misfortune_bot.terminal.language import language_option
from misfortune_bot.terminal.words import load_lexicons, words_option

MEMORY = 512 << 20  # a long search has the process to itself


@click.command()
@click.option("--length", type=int, required=True, help="Letters in the word.")
@words_option
@reading_options
@language_option
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    default=60,
    show_default=True,
    help="Stop after this long, and print the bounds that were proved.",
)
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
