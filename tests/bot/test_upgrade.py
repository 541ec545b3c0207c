"""A database and boards that revision 3's release left, in today's bot."""

from dataclasses import replace

from misfortune_bot.chat.cards import Card, button, rows
from misfortune_bot.storage.database import Database
from tests.bot.server import text, told
from tests.storage.released import VERSION_3, fill

OLD_IDS = {1: "guess:1:o", 2: "guess:2:o", 3: "duel:3", 4: "word:4", 5: "answer:5:1:button"}


async def test_open_games_of_every_kind_go_on_from_their_old_buttons(server, database_url):
    alice, bob, boards = server.alice, server.bob, {}
    # Only the ids change, to those that the simulated server has given out.
    moved = [
        f"UPDATE games SET guild_id = {server.guild.id}, starter_id = {alice.id}",
        f"UPDATE games SET rival_id = {bob.id} WHERE rival_id = 8",
        f"UPDATE moves SET player_id = CASE player_id WHEN 7 THEN {alice.id} ELSE {bob.id} END",
    ]
    for game_id, old_id in OLD_IDS.items():
        channel = server.guild.create_text_channel(f"game-{game_id}")
        card = Card("An old board", *rows([button("Old", old_id)]))
        board = await server.env.bot.get_partial_messageable(channel.id).send(view=card)
        boards[game_id] = channel
        moved += [
            f"UPDATE games SET channel_id = {channel.id} WHERE id = {game_id}",
            f"UPDATE games SET held_channel_id = {channel.id} WHERE held_channel_id = 6{game_id}",
            f"UPDATE games SET board_id = {board.id} WHERE board_id = 9{game_id}",
        ]
    url = database_url.replace("misfortune.db", "released.db")
    await fill(database := Database(url), [], [], VERSION_3 + moved)
    await database.close()
    await server.restart(replace(server.services.config, database_url=url))

    async def press(game_id, who=alice):
        return await who.click(boards[game_id].last_message, label="Old")

    await press(1)
    assert "`_ O O _`" in text(boards[1].last_message)
    await press(2)
    assert "`_ O O _`" in told(await alice.slash(server.channel, "misfortune daily"))
    assert "Missed: **E**" in told(await press(3, bob))
    await alice.submit_modal(await press(4), {"word": "tab"})
    assert "found **CAT** +5\nalice found **TAB** +5" in text(boards[4].last_message)
    await press(5)
    assert "`G O O D`" in text(boards[5].last_message)
    assert (await server.services.settings.get(5)).wait == 5
