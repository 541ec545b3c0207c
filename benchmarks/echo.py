"""The baseline for `benchmarks.load`: a discord.py bot that only says back what it hears."""

import os

import discord

from tests.standin.launch import point_at_standin


class Echo(discord.AutoShardedClient):
    async def on_message(self, message: discord.Message) -> None:
        if not message.author.bot:
            await message.channel.send(message.content)


if __name__ == "__main__":
    point_at_standin()
    intents = discord.Intents(guilds=True, messages=True, message_content=True)
    Echo(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])
