"""Gives Discord the descriptions of slash commands in each language that has a catalogue."""

import discord
from discord import app_commands

from misfortune.vocab.language import ENGLISH, PLAYABLE, Language
from misfortune_bot.locales import _, catalogue, speaking


def of_locale(locale: discord.Locale) -> Language | None:
    """Returns our language for one of Discord's, such as `pt-BR`, if we have it."""
    return PLAYABLE.get(locale.value.partition("-")[0])


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        where = app_commands.TranslationContextLocation
        is_name = context.location in (where.command_name, where.group_name, where.parameter_name)
        if is_name and not isinstance(context.data, app_commands.ContextMenu):
            return None  # A command is typed the same in every language.
        with speaking(catalogue(of_locale(locale) or ENGLISH)):
            translated = _(string.message)
        return None if translated == string.message else translated
