"""`misfortune backup`: a checked copy of the database."""

import signal
from collections import Counter
from pathlib import Path

import click

from misfortune_bot.config import Config, HostError

SHOWN = {"games": "Games", "moves": "Moves", "guilds": "Servers"}


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE, and check the copy. It is safe while the bot runs."""
    from misfortune_bot.storage.address import parse_address
    from misfortune_bot.storage.backup import back_up

    clean_up_if_stopped()
    address = parse_address(Config.load().database_url)
    try:
        rows = back_up(address, file)
    except HostError as error:
        raise HostError(f"{error}\nNo backup was made, and {file} was not touched.") from error
    click.echo(f"Copied {address} to {file} ({file.stat().st_size:,} bytes), and checked it.")
    show_counts(rows)


def clean_up_if_stopped() -> None:
    """Makes SIGTERM act as Ctrl-C does, so that no half-made copy is left behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def show_counts(rows: Counter[str]) -> None:
    for table, label in SHOWN.items():
        click.echo(f"{label}: {rows[table]:,}")
