"""The `misfortune` program."""

from importlib import import_module
from typing import Any

import click

from misfortune.errors import MisfortuneError

COMMANDS = {
    "hosting": ("bot", "demo", "doctor", "backup", "restore"),
    "hangman": ("play", "par", "solve"),
    "best": ("best",),
}
"""The click commands in each module of `terminal`."""


class Program(click.Group):
    """Imports a command's module only if it is run, for a quick start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        for module, names in COMMANDS.items():
            if cmd_name in names:
                return getattr(import_module(f"misfortune_bot.terminal.{module}"), cmd_name)
        return None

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
