import discord

from tests.bot.server import buttons, text, told

GRID = ("grid.txt", b"2 3\ncat\ndog\n")


async def configure(server, **changes):
    await server.say("!misfortune settings", server.mod)
    panel = server.last
    for name, value in changes.items():
        if isinstance(value, bool):
            await server.mod.click(panel, custom_id=f"set:{name}:{'on' if value else 'off'}")
        else:
            await server.mod.select(panel, [value], custom_id=f"set:{name}")


async def test_only_a_manager_may_see_or_change_them(server):
    assert "Manage Server" in await server.say("!misfortune settings")
    await configure(server)
    assert "Manage Server" in told(await server.alice.click(server.last, custom_id="set:plain:on"))
    assert not (await server.services.settings.get(server.guild.id)).plain
    await server.mod.send_dm("!misfortune settings")
    assert "only works in a server" in text(server.mod.user.dm_channel.last_message)


async def test_the_defaults_of_a_new_game_are_kept_over_a_restart(server):
    await configure(server, house="perfect", list_name="easy", spare_lives="0")
    await server.restart()
    assert "perfect house · easy list" in await server.say("!misfortune 6")
    game = (await server.match()).game
    assert game.lives == game.opening.par.high + 1


async def test_games_start_only_in_the_chosen_channels_and_their_threads(server):
    arcade = server.guild.create_text_channel("arcade")
    await configure(server, channels=arcade)
    assert "games are played in #arcade" in await server.say("!misfortune 5")

    parent = server.env.bot.get_channel(arcade.id)
    await parent.create_thread(name="thread", type=discord.ChannelType.public_thread)
    await server.alice.send(arcade.threads[0], "!misfortune 5")
    assert list(server.services.open_games.channels) == [arcade.threads[0].id]


async def test_guesses_by_buttons_and_replies_only(server):
    await configure(server, replies_only=True)
    assert "reply to this" in await server.say("!misfortune 5")
    await server.say("k")
    await server.say("j", server.bob, reply_to=server.channel.last_message)
    await server.press("Q")
    assert "Missed: **Q Z**" in await server.say("z", reply_to=server.last)


async def test_a_wait_stops_one_player_taking_every_turn(server):
    await configure(server, wait="30")
    await server.say("!misfortune 5")
    await server.say("q")
    assert "again in 30 seconds" in told(await server.press("Z"))
    await server.say("x", server.bob)
    await server.wait(30)
    assert "Missed: **Q X J**" in await server.say("j")


async def test_a_plain_board_spells_the_pattern_and_has_no_emoji(server):
    await configure(server, plain=True)
    await server.say("!misfortune 4 2")
    board = await server.say("q")
    assert "4 letters: blank, blank, blank, blank.\n1 life left.\nMissed: Q." in board
    ending = await server.say("z")
    assert "The word is " in ending and "Play again" in buttons(server.last)
    assert (board + ending).replace("·", "").replace("\u200b", "").isascii()


async def test_bare_uploads_can_be_left_alone(server):
    await configure(server, bare_uploads=False)
    await server.say("", attachments=[GRID])
    assert server.channel.last_message.author.id == server.alice.id
    assert "2 x 3 grid" in await server.say("!bestword", attachments=[GRID])


async def test_a_channel_that_the_bot_cannot_see_is_refused_for_the_recap(server):
    no_view = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    no_view[server.mod] = discord.PermissionOverwrite(view_channel=True)
    hidden = server.guild.create_text_channel("staff", overwrites=no_view)
    await configure(server)
    refusal = await server.mod.select(server.last, [hidden], custom_id="set:daily_channel")
    assert "cannot post in that channel" in told(refusal)
    await configure(server, channels=hidden)
    assert "that I cannot see" in await server.say("!misfortune 5")
