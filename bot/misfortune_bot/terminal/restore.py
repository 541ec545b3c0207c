"""`misfortune restore`: loads a backup into the configured database."""

import asyncio
from pathlib import Path

import click

from misfortune_bot.config import Config, HostError
from misfortune_bot.terminal.backup import clean_up_if_stopped, show_counts


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Erase any games, lists and settings that are there.")
def restore(file: Path, replace: bool) -> None:
    """Load the backup FILE into the database, whether SQLite or PostgreSQL. Stop the bot first."""
    from misfortune_bot.storage import restore as storage

    clean_up_if_stopped()
    try:
        rows = asyncio.run(storage.restore(file, Config.load().database_url, replace=replace))
    except HostError as error:
        raise HostError(f"{error}\nNothing was changed.") from error
    click.echo(f"Restored {file}, and checked the counts.")
    show_counts(rows)
