"""The `--words` option: a bundled list by name, or a file."""

from pathlib import Path

import click

from misfortune.words.language import ENGLISH, LISTS, Language
from misfortune.words.lexicon import Lexicon, lexicons
from misfortune.words.reader import read_words
from misfortune_bot.bundled import bundled
from misfortune_bot.locales import Refusal, _, listed
from misfortune_bot.locales.words import alike, remarks
from misfortune_bot.media.text import read_text

words_option = click.option(
    "--words",
    metavar="FILE_OR_LIST",
    default="full",
    show_default=True,
    help="A word file, or easy, common or full.",
)


def load_lexicons(name_or_path: str, language: Language = ENGLISH) -> dict[int, Lexicon]:
    if name_or_path.lower() in LISTS:
        return bundled(name_or_path.lower(), language)
    path = Path(name_or_path)
    if not path.exists():
        lists = listed(LISTS, "or")
        raise Refusal(
            _("There is no file {path}. Name a file, or {lists}.", path=path, lists=lists)
        )
    text, encoding = read_text(path, language)
    found = read_words(text, name=path.name, encoding=encoding)
    for remark in remarks(found) + alike(found.words, language):
        click.echo(remark, err=True)
    return lexicons(found.words, spellings=found.spellings, clues=found.clues, language=language)
