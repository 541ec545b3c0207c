"""The `--words` option: a bundled list by name, or a file."""

from pathlib import Path

import click

from misfortune.reading.inputs import Choice
from misfortune.reading.words import read_words
from misfortune.vocab.language import ENGLISH, LISTS, Language
from misfortune.vocab.lexicon import Lexicon, lexicons
from misfortune_bot.bundled import bundled
from misfortune_bot.locales import Refusal, _, listed
from misfortune_bot.locales.notes import alike, as_read
from misfortune_bot.terminal.files import offers, open_file

words_option = click.option(
    "--words",
    metavar="FILE_OR_LIST",
    default="full",
    show_default=True,
    help="A word file, or easy, common or full.",
)


def load_lexicons(
    name_or_path: str, language: Language = ENGLISH, **choice: str
) -> dict[int, Lexicon]:
    if name_or_path.lower() in LISTS:
        return bundled(name_or_path.lower(), language)
    path = Path(name_or_path)
    if not path.exists():
        lists = listed(LISTS, "or")
        raise Refusal(
            _("There is no file {path}. Name a file, or {lists}.", path=path, lists=lists)
        )
    found = read_words(open_file(name_or_path, Choice(**choice)))
    for remark in as_read(found) + alike(found.words, language) + offers(found):
        click.echo(remark, err=True)
    return lexicons(found.words, spellings=found.spellings, clues=found.clues, language=language)
