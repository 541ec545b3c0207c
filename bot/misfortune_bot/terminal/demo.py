"""`misfortune demo`: the real bot in a simulated server, in the browser."""

import asyncio
import logging
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

import click

from misfortune_bot.config import HostError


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
