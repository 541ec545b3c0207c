"""The `--words` option: a bundled list by name, or a file."""

from pathlib import Path

import click

from misfortune.errors import MisfortuneError
from misfortune.prose import counted, listed
from misfortune.words.lexicon import Lexicon, lexicons
from misfortune.words.reader import read_words
from misfortune_bot.bundled import bundled
from misfortune_bot.files import read_text
from misfortune_data.words import LISTS

words_option = click.option(
    "--words",
    metavar="FILE_OR_LIST",
    default="full",
    show_default=True,
    help="A word file, or easy, common or full.",
)


def load_lexicons(name_or_path: str) -> dict[int, Lexicon]:
    if name_or_path.lower() in LISTS:
        return bundled(name_or_path.lower())
    path = Path(name_or_path)
    if not path.exists():
        raise MisfortuneError(f"There is no file {path}. Name a file, or {listed(LISTS, 'or')}.")
    found = read_words(read_text(path))
    if not found.words:
        raise MisfortuneError(f"{path} has no words. Put one word on each line.")
    for note in found.notes:
        click.echo(note, err=True)
    if found.skipped:
        skipped, example = counted(found.skipped, "entry"), found.skipped_examples[0]
        click.echo(f"Skipped {skipped} that cannot be played, such as {example!r}.", err=True)
    return lexicons(found.words)
