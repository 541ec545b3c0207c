"""The `--language` option, which chooses the words and what the command speaks."""

import click

from misfortune.vocab.language import ENGLISH, PLAYABLE, Language, playable
from misfortune_bot.locales import catalogue, in_use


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
