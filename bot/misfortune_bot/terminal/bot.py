"""`misfortune bot`: runs the bot until it is told to stop."""

import asyncio
import logging

import click

from misfortune_bot.config import NO_TOKEN, Config, HostError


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
