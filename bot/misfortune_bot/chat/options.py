"""The option that chooses a language, for typed commands and slash commands."""

from typing import Annotated, Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from misfortune.vocab.language import PLAYABLE, Language, playable
from misfortune_bot.locales import N_


class LanguageName(commands.Converter[Language], app_commands.Transformer):
    @property
    def choices(self) -> list[app_commands.Choice[str | int | float]]:
        """Each is under its own name for itself, which its speakers will know."""
        return [app_commands.Choice(name=v.own_name, value=k) for k, v in PLAYABLE.items()]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> Language:
        return PLAYABLE[value]

    async def convert(self, ctx: commands.Context[Any], argument: str) -> Language:
        if language := playable(argument):
            return language
        raise commands.BadArgument


Playable = Annotated[Language, LanguageName]
Method = TypeVar("Method")


def language_option(method: Method) -> Method:
    """Describes a command's `language`, which is `Playable`."""
    return app_commands.describe(language=N_("The language of the words"))(method)
