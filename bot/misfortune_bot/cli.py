"""The `misfortune` program."""

from importlib import import_module
from typing import Any

import click

from misfortune.errors import MisfortuneError

COMMANDS = ("bot", "demo", "doctor", "backup", "restore", "play", "best", "par", "solve")


class Program(click.Group):
    """Each command is `terminal.NAME.NAME`, imported only if it is run, for a quick start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"misfortune_bot.terminal.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MisfortuneError as error:
            from misfortune_bot.locales.refusals import explain

            raise click.ClickException(explain(error)) from error


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="misfortune")
def main() -> None:
    """A hangman whose house cheats, and the best word in a letter grid."""
