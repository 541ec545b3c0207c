"""`misfortune doctor`: checks what the bot needs, and says how to mend it."""

import asyncio
from textwrap import indent

import click

from misfortune_bot.config import Config

COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
def doctor() -> None:
    """Check the token, the database and each server. It changes nothing."""
    from misfortune_bot.hosting.doctor import Verdict, examine

    async def show(config: Config) -> int:
        failures = 0
        async for verdict, subject, text in examine(config):
            label = click.style(f"{verdict:4}", fg=COLOURS[verdict])
            click.echo(f"{label}  {subject}: {indent(text, ' ' * 6).lstrip()}")
            failures += verdict is Verdict.FAIL
        return failures

    if failures := asyncio.run(show(Config.load())):
        click.echo(f"\nTo mend: {failures}, marked FAIL above.")
        raise SystemExit(1)
    click.echo("\nThere is nothing to mend.")
