"""The commands for a host. Each imports its libraries when it runs, so that `--help` is quick."""

import asyncio
import logging
import signal
import webbrowser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from textwrap import indent

import click

from misfortune_bot.config import NO_TOKEN, Config, HostError

COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
def bot() -> None:
    """Run the bot. Settings come from the environment or .env."""
    config = Config.load()
    if not config.token:
        raise HostError(NO_TOKEN)
    # Only our own loggers go down to DEBUG: there, discord.py's print tokens and chat.
    level = logging.getLevelNamesMapping()[config.log_level]
    logging.basicConfig(
        level=max(level, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("misfortune_bot").setLevel(level)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # It warns with names as typed.

    from misfortune_bot.hosting.process import host

    asyncio.run(host(config))


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="[default: any that is free]")
@click.option("--browser/--no-browser", default=True, help="Whether to open the page.")
def demo(port: int | None, browser: bool) -> None:
    """Try the bot in a simulated server in the browser. It needs no token."""
    if not (find_spec("simcord") and find_spec("av")):
        raise HostError('The demo needs its extra: pip install -c constraints.txt -e ".[demo]"')
    logging.basicConfig(level=logging.ERROR)

    from misfortune_bot.hosting.demo import simulate

    def announce(url: str) -> None:
        click.echo(f"The demo is at {url}\nNothing in it is kept. Press Ctrl-C to stop.")
        if browser:
            webbrowser.open(url)

    with suppress(KeyboardInterrupt):
        asyncio.run(simulate(port, announce))


@click.command()
def doctor() -> None:
    """Check the token, the database and each server. It changes nothing."""
    from misfortune_bot.hosting.doctor import examine

    async def show() -> int:
        failures = 0
        async for subject, (verdict, text) in examine(Config.load()):
            label = click.style(f"{verdict:4}", fg=COLOURS[verdict])
            click.echo(f"{label}  {subject}: {indent(text, ' ' * 6).lstrip()}")
            failures += verdict == "FAIL"
        return failures

    if failures := asyncio.run(show()):
        click.echo(f"\nTo mend: {failures}, marked FAIL above.")
        raise SystemExit(1)
    click.echo("\nThere is nothing to mend.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE, and check the copy. It is safe while the bot runs."""
    from misfortune_bot.storage.address import parse_address
    from misfortune_bot.storage.backup import back_up

    address = parse_address(Config.load().database_url)
    with _all_or_nothing(f"No backup was made, and {file} was not touched."):
        rows = back_up(address, file)
    click.echo(f"Copied {address} to {file} ({file.stat().st_size:,} bytes), and checked it.")
    _show_counts(rows)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Erase any games, lists and settings that are there.")
def restore(file: Path, replace: bool) -> None:
    """Load the backup FILE into the database. Stop the bot first."""
    from misfortune_bot.storage.backup import restore

    with _all_or_nothing("Nothing was changed."):
        rows = asyncio.run(restore(file, Config.load().database_url, replace=replace))
    click.echo(f"Restored {file}, and checked the counts.")
    _show_counts(rows)


@contextmanager
def _all_or_nothing(after_a_failure: str) -> Iterator[None]:
    # SIGTERM then acts as Ctrl-C does, so that no half-made copy is left behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except HostError as error:
        raise HostError(f"{error}\n{after_a_failure}") from error


def _show_counts(rows: Counter[str]) -> None:
    click.echo(f"Games: {rows['games']:,}\nMoves: {rows['moves']:,}\nServers: {rows['guilds']:,}")
