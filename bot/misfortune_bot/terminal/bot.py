"""`misfortune bot`: runs the bot until it is told to stop."""

import asyncio
import logging

import click

from misfortune.errors import MisfortuneError
from misfortune_bot.config import Config

NO_TOKEN = """There is no DISCORD_TOKEN.
1. Make an application at https://discord.com/developers/applications
2. On its Bot page, press Reset Token, and switch on Message Content Intent.
3. Put DISCORD_TOKEN=that-token in a file named .env in this folder.
To try the bot with no token, run: misfortune demo"""


@click.command()
def bot() -> None:
    """Run the bot. Settings come from the environment or .env."""
    config = Config.load()
    if not config.token:
        raise MisfortuneError(NO_TOKEN)
    # Only our own loggers go down to DEBUG: there, discord.py's print tokens and chat.
    level = logging.getLevelNamesMapping()[config.log_level]
    logging.basicConfig(
        level=max(level, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("misfortune_bot").setLevel(level)
    logging.getLogger("alembic").setLevel(logging.WARNING)

    from misfortune_bot.hosting import host

    asyncio.run(host(config))
