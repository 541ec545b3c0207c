"""The `--words` option: a bundled list by name, or a file."""

from pathlib import Path

import click

from misfortune.words.language import LISTS
from misfortune.words.lexicon import Lexicon, lexicons
from misfortune.words.reader import read_words
from misfortune_bot.bundled import bundled
from misfortune_bot.locales import Refusal, _, listed, ngettext
from misfortune_bot.locales.notes import note
from misfortune_bot.media.text import read_text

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
        lists = listed(LISTS, "or")
        raise Refusal(
            _("There is no file {path}. Name a file, or {lists}.", path=path, lists=lists)
        )
    found = read_words(read_text(path))
    for fact in found.notes:
        click.echo(note(fact), err=True)
    if found.skipped:
        skipped = ngettext(
            "Skipped {count} entry that cannot be played, such as {examples}.",
            "Skipped {count} entries that cannot be played, such as {examples}.",
            found.skipped,
            examples=repr(found.skipped_examples[0]),
        )
        click.echo(skipped, err=True)
    return lexicons(found.words)
