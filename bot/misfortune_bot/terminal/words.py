"""Opens a local file or a bundled list, and takes the options that choose words and language."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from misfortune.reading.entries import WAYS
from misfortune.reading.inputs import Choice, Input
from misfortune.reading.words import read_words
from misfortune.vocab.language import ENGLISH, LISTS, PLAYABLE, Language, playable
from misfortune.vocab.letters import excerpt
from misfortune.vocab.lexicon import Lexicon, lexicons
from misfortune.vocab.wordlist import WordList
from misfortune_bot.locales import Refusal, _, catalogue, in_use, listed
from misfortune_bot.locales.notes import alike, as_read

MAX_BYTES = 64 << 20

words_option = click.option(
    "--words",
    metavar="FILE_OR_LIST",
    default="full",
    show_default=True,
    help="A word file, or easy, common or full.",
)


def _speak(_ctx: click.Context, _option: click.Parameter, name: str) -> Language:
    language = playable(name)
    if language is None:
        raise click.BadParameter(f"Choose one of {', '.join(PLAYABLE)}.")
    in_use.set(catalogue(language))
    return language


language_option = click.option(
    "--language",
    metavar=f"[{'|'.join(PLAYABLE)}]",
    default=ENGLISH.code,
    show_default=True,
    callback=_speak,
    help="The language of the bundled lists, the accents, the tiles and the replies.",
)


def open_file(path: str, choice: Choice) -> Input:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(_("{path}: {why}. Check the name.", path=path, why=error.strerror)) from error
    if len(data) > MAX_BYTES:
        raise Refusal(_("{path} is over the limit of {n} MiB.", path=path, n=MAX_BYTES >> 20))
    return Input(path, data, choice=choice)


def offers(found: WordList) -> list[str]:
    """Names the option for each other reading, with some of its words."""
    options = [
        f"--{'column' if other.isdigit() else 'read' if other in WAYS else 'encoding'} {other}"
        f" ({excerpt(', '.join(sample), 90)})"
        for other, sample in found.others.items()
        if other
    ]
    options = options or ["--encoding NAME"] * bool(found.encoding)
    return [_("To read the words another way: {option}", option=each) for each in options]


def _check_way(_ctx: click.Context, _option: click.Parameter, way: str) -> str:
    if way and way not in WAYS and not (way.isdecimal() and int(way)):
        raise click.BadParameter(f"Give a column, counted from 1, or one of {', '.join(WAYS)}.")
    return way


def _check_encoding(_ctx: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        b"a".decode(name or "ascii", "replace")
    except (LookupError, UnicodeError):
        raise click.BadParameter("Name an encoding, such as Windows-1252 or UTF-8.") from None
    return name


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command the two fields of a `Choice`."""
    way = click.option(
        "--column",
        "--read",
        "way",
        default="",
        metavar="N|WAY",
        callback=_check_way,
        help=f"Take the words from that column, or read them another way: {', '.join(WAYS)}.",
    )
    encoding = click.option(
        "--encoding", default="", callback=_check_encoding, help="The word file's encoding."
    )
    return way(encoding(command))


def load_lexicons(
    name_or_path: str, language: Language = ENGLISH, **choice: str
) -> dict[int, Lexicon]:
    from misfortune_bot.bundled import bundled  # `best` starts sooner without the solver.

    if name_or_path.lower() in LISTS:
        return bundled(name_or_path.lower(), language)
    path = Path(name_or_path)
    if not path.exists():
        lists = listed(LISTS, "or")
        raise Refusal(
            _("There is no file {path}. Name a file, or {lists}.", path=path, lists=lists)
        )
    found = read_words(open_file(name_or_path, Choice(**choice)))
    for remark in *as_read(found), *alike(found.words, language), *offers(found):
        click.echo(remark, err=True)
    return lexicons(found.words, spellings=found.spellings, clues=found.clues, language=language)
