"""The app as a user installs it: in group DMs, and in servers with and without the bot."""

from signal import SIGKILL

import pytest
from sqlalchemy import select

from misfortune_bot.storage import tables
from tests.faults.stage import GRID, RARE_FIRST, Board, board, boards, replies, solutions, told
from tests.locales import made_up
from tests.locales.made_up import translated
from tests.standin import payloads
from tests.standin.process import until
from tests.standin.world import ALICE, Fault

BOB = ALICE + 1  # He has not added the app.
STRANGE = 77  # a server that the bot is not in
module_loop = pytest.mark.asyncio(loop_scope="module")
anywhere = pytest.mark.parametrize("guild", [0, STRANGE], ids=["group DM", "server"])


def is_public(message):
    return not message["flags"] & payloads.EPHEMERAL


def labels(message):
    return [p["label"] for p in payloads.components(message) if "label" in p and not p["disabled"]]


def refused(channel):
    return [call for call in channel.calls if call[1] >= 400]


async def answer(interaction, words=""):
    """Waits for the words to be in the message that the interaction's token reaches."""
    messages = interaction.channel.messages

    def shown():
        text = payloads.text(messages.get(interaction.original, {}))
        return text and words in text

    await until(shown)
    return messages[interaction.original]


async def hangman(channel, user=ALICE, **terms):
    return await answer(channel.command("hangman", user, **{"length": 5, "lives": 26} | terms))


async def press(channel, message, label, user=ALICE):
    """Returns the message once the press has changed it."""
    key = int(message["id"])
    before = channel.messages[key]
    channel.press(message, label, user)
    await until(lambda: channel.messages[key] != before)
    return channel.messages[key]


async def finish_daily(channel, message, label=str):
    while label("Share") not in (left := labels(message)):
        reveal = label("Reveal")
        message = await press(channel, message, reveal if reveal in left else left[0])
    return message


async def stored(stage, *columns):
    return [tuple(row) for row in await stage.database.rows(select(*columns))]


@module_loop
async def test_each_place_is_offered_only_what_works_there(live):
    world, everywhere = live.world, {"bestword", "Solve this grid"}
    own = everywhere | {"hangman", "spin", "daily", "define", "forget"}
    for channel in world.elsewhere(), world.elsewhere(STRANGE):
        assert (channel.offered().keys(), channel.offered(BOB)) == (own, {})
    for channel in world.channel(), world.dm(BOB):
        assert channel.offered().keys() == own | {"misfortune"}
        assert channel.offered(BOB).keys() == everywhere | {"misfortune"}


@module_loop
@anywhere
async def test_everyone_there_plays_one_board_from_start_to_next_game(live, guild):
    channel = live.world.elsewhere(guild)
    message = await hangman(channel)
    game_id = Board.read(message).game_id
    assert is_public(message) and "Press a letter." in payloads.text(message)

    message = await press(channel, message, "Q", BOB)
    assert f"user{BOB} guessed **Q**" in payloads.text(message)
    asked = channel.press(message, "Word", BOB)
    await until(lambda: asked.answer)
    await answer(channel.submit(message, asked.answer["data"]["custom_id"], "house", BOB), "HOUSE")
    assert is_public(await answer(channel.press(message, "Hint", BOB), "Try **"))
    channel.press(message, "Stop", BOB)
    await until(lambda: len(channel.messages) == 3)
    assert not board(channel).over

    ending = await press(channel, message, "Stop")
    assert Board.read(ending).over and len(boards(channel.messages.values())) == 1
    assert (await answer(channel.press(ending, "Review", BOB), "Review of"))["attachments"]
    again = channel.press(ending, "Play again", BOB)
    await until(lambda: board(channel).game_id == again.id)
    assert is_public(board(channel).message)
    assert Board.read(await press(channel, board(channel).message, "J")).missed == ["j"]

    row = await live.row(game_id)
    assert (row.guild_id, row.channel_id, row.board_id) == (0, 0, None)
    assert (await live.row(again.id)).held_channel_id is None
    assert not refused(channel)
    assert not [m for m in channel.shown if "!misfortune" in payloads.text(m)]


@module_loop
async def test_a_spin_and_the_next_are_for_everyone_there(live):
    channel = live.world.elsewhere()
    first = await answer(channel.command("spin"), "played for you")
    ending = await press(channel, first, "Stop")
    again = channel.press(ending, "Spin the wheel", BOB)
    await until(lambda: board(channel).game_id == again.id)
    assert is_public(first) and is_public(board(channel).message) and not refused(channel)


@module_loop
async def test_presses_at_one_instant_are_drawn_in_order_though_an_edit_stalls(live):
    channel = live.world.elsewhere()
    message, other = await hangman(channel), await hangman(channel)
    game_id, letters = Board.read(message).game_id, RARE_FIRST[:12]
    stall = channel.fail(Fault("PATCH", "hold"))
    channel.press(message, letters[0].upper())
    await until(lambda: stall.struck)
    for n, letter in enumerate(letters[1:], 1):
        channel.press(message, letter.upper(), ALICE + n)

    async def saved():
        return len(await live.moves(game_id)) == len(letters)

    await until(saved)
    stall.release.set()

    await until(lambda: board(channel).turns == len(letters))
    played = await live.moves(game_id)
    drawn = [each for each in boards(channel.shown) if each.game_id == game_id]
    assert "".join(move.guess for move in played) == letters
    assert [each.turns for each in drawn] == sorted(each.turns for each in drawn)
    assert all(each.is_true_to(played) for each in drawn)
    assert channel.messages[int(other["id"])] == other


@module_loop
@anywhere
async def test_grids_and_meanings(live, guild):
    channel = live.world.elsewhere(guild)
    assert is_public(await answer(channel.command("define", word="wheel"), "WHEEL"))
    solved = await answer(channel.use_app("Solve this grid", channel.say("", BOB, GRID)), "is quiz")
    assert is_public(solved) and solutions(channel) == 1

    asked = channel.command("bestword")
    await until(lambda: asked.answer)
    form = asked.answer["data"]["custom_id"]
    typed = await answer(channel.submit(None, form, "ziuq\nxcat", name="grid"), "is quiz")
    await answer(channel.choose(typed, "rows", BOB), "is cat")
    assert not refused(channel)


@module_loop
@anywhere
async def test_whatever_else_arrives_is_refused_with_what_works(live, guild):
    channel = live.world.elsewhere(guild)
    for name in "hunt", "top", "settings", "stats", "board":
        reply = await answer(channel.slash(name), "That only works where I am a member.")
        assert not is_public(reply)
        assert "/hangman, /spin, /daily" in payloads.text(reply)

    # The bot may have posted these before it was removed.
    home = await live.game()
    top = {"type": 2, "label": "Next", "custom_id": "top:all:0:next"}
    page = channel.post({"components": [{"type": 1, "components": [top]}]})
    channel.press(page, "Next")
    channel.press(channel.post(board(home).message), "Q")
    await until(lambda: len(told(channel, "That only works where I am a member.")) == 7)
    assert not await live.moves(board(home).game_id) and not refused(channel)


@module_loop
async def test_without_use_external_apps_a_player_plays_alone_and_keeps_their_share(live):
    channel, group = live.world.elsewhere(STRANGE), live.world.elsewhere()
    channel.external_apps = False
    message = await press(channel, await hangman(channel), "Q")
    await answer(channel.press(message, "Hint"), "Try **")
    assert Board.read(await press(channel, message, "J")).missed == ["q", "j"]

    ending = await finish_daily(channel, await answer(channel.command("daily")))
    channel.press(ending, "Share")
    await until(lambda: told(channel, "only you can see my replies"))
    assert not any(map(is_public, channel.shown))

    ending = await answer(group.command("daily"))
    group.press(ending, "Share")
    await until(lambda: any(map(is_public, group.shown)))
    [line] = filter(is_public, group.shown)
    assert f"user{ALICE}: Misfortune" in payloads.text(line) and not is_public(ending)
    own = await answer(group.press(line, "Play today's", BOB), "The daily")
    assert not is_public(own) and "Give up" in labels(own)
    assert not refused(channel) + refused(group)


async def test_where_the_bot_is_a_member_it_is_an_ordinary_game_under_the_settings(stage):
    games, quiet = stage.world.channel(), stage.world.channel()
    await stage.database.open()
    settings = {"channels": [games.id], "house": "fair"}
    await stage.database.write(tables.guilds.insert().values(id=games.guild_id, settings=settings))
    await stage.start()
    dm = stage.world.dm(ALICE)
    dm.command("hangman", length=5, lives=26)
    await until(lambda: board(dm))
    dm.say("q")
    assert await stage.settled(dm, 1) == "q"

    await answer(quiet.command("hangman"), "games are played in")
    await answer(quiet.command("daily"), "games are played in")
    started = games.command("hangman", length=5, lives=26)
    await until(lambda: board(games))
    games.say("q", BOB)

    assert await stage.settled(games, 1) == "q"
    assert "fair house" in payloads.text(board(games).message)
    assert (await stage.row(started.id)).guild_id == games.guild_id


async def test_a_game_outlives_kills_and_the_bots_arrival_and_then_is_erased(either_stage):
    stage = either_stage
    bot = await stage.start()
    group, server, dm = stage.world.elsewhere(), stage.world.elsewhere(STRANGE), stage.world.dm(BOB)
    idle, going = await press(group, await hangman(group), "Q"), await hangman(server)
    solved = await answer(group.use_app("Solve this grid", group.say("", files=GRID)), "is quiz")
    await finish_daily(group, await answer(group.command("daily")))
    await stage.game(dm)
    lost = server.fail(Fault("PATCH", "hold"))
    server.press(going, "Q")
    await until(lambda: lost.struck)
    await bot.end(SIGKILL)

    server.has_bot = True
    bot = await stage.start()
    asked = server.press(going, "Word", BOB)
    await until(lambda: asked.answer)
    sent = server.submit(going, asked.answer["data"]["custom_id"], "house", BOB)
    assert Board.read(await answer(sent, "HOUSE")).missed == ["q", "house"]
    group.choose(solved, "rows")
    await until(lambda: told(group, "Send them again"))
    await bot.end(SIGKILL)

    async def all_ended():
        return (None,) not in await stored(stage, tables.games.c.ended_at)

    calls = len(group.calls)
    bot = await stage.start("days_later", DAYS_LATER="29.9")
    await until(all_ended)
    assert len(group.calls) == calls
    assert "No one was playing." in payloads.text(await press(group, idle, "J"))
    assert len(await stored(stage, tables.games.c.id)) == 4
    await bot.end(SIGKILL)

    async def only_the_dm_is_left():
        return await stored(stage, tables.games.c.channel_id) == [(dm.id,)]

    await stage.start("days_later", DAYS_LATER="31.1")
    await until(only_the_dm_is_left)
    assert not await stored(stage, tables.scores.c.player_id)
    group.press(idle, "Z")
    await until(lambda: told(group, "I no longer have that game"))
    assert not refused(group) + refused(server)


async def test_a_board_keeps_its_starters_language_and_each_player_is_told_in_their_own(stage):
    (stage.folder / "es").mkdir()
    made_up.write(stage.folder / "es" / "messages.po")
    stage.world.locales[ALICE] = "es-419"
    bot = await stage.start("own_catalogues")
    group, server = stage.world.elsewhere(), stage.world.elsewhere(STRANGE)
    spanish, english = await hangman(group), await hangman(group, language="en")
    assert "Ñ" in labels(spanish) and "Ñ" not in labels(english)
    await bot.end(SIGKILL)

    await stage.start("own_catalogues")
    spanish, english = await press(group, spanish, "Ñ", BOB), await press(group, english, "Q")
    assert translated("Wheel of Misfortune") in payloads.text(spanish)
    assert "Wheel of Misfortune" in payloads.text(english)
    group.press(spanish, translated("Stop"), BOB)
    await until(lambda: told(group, "started"))
    await answer(group.slash("hunt"), translated("That only works where I am a member."))

    server.external_apps = False
    daily = await answer(server.command("daily"), translated("The daily"))
    assert "Ñ" in [part.get("label") for part in payloads.components(daily)]
    assert "Español" not in payloads.text(daily)
    server.press(await finish_daily(server, daily, translated), translated("Share"))
    await until(lambda: told(server, translated("only you can see my replies")))
    assert not await stored(stage, tables.languages)


async def test_a_slow_move_does_not_try_to_show_the_bot_typing(stage):
    await stage.start("wayward_solver")
    channel = stage.world.elsewhere()
    channel.press(await hangman(channel, house="perfect"), "Q")
    await until(lambda: replies(channel))
    assert not refused(channel)


async def test_forget_erases_a_player_and_leaves_the_others_their_game(stage):
    await stage.start()
    group = stage.world.elsewhere()
    message = await press(group, await hangman(group), "Q")
    await finish_daily(group, await answer(group.command("daily")))

    question = await answer(group.command("forget"))
    await answer(group.press(question, "Forget me"), "Done.")

    assert not is_public(question)
    for table in tables.metadata.tables.values():
        assert not [row for row in await stage.database.rows(select(table)) if ALICE in row]
    assert await stored(stage, tables.games.c.kind) == [("classic",)]
    assert "Missed: **Q J**" in payloads.text(await press(group, message, "J", BOB))


@module_loop
async def test_hangman_is_played_in_a_channel_that_the_bot_cannot_see(live):
    channel = live.world.channel()
    channel.deny("view_channel")
    await live.game()  # by when the bot has heard of the change
    message = await press(channel, await hangman(channel), "Q")
    assert "Missed: **Q**" in payloads.text(message) and not refused(channel)


@module_loop
async def test_a_game_ends_without_a_link_that_automod_blocks(live):
    channel = live.world.elsewhere(STRANGE)
    channel.blocks_links = True
    ending = payloads.text(await press(channel, await hangman(channel, language="es"), "Parar"))
    assert "_" not in ending and "https" not in ending
    await answer(channel.command("define", word="gato", language="es"), "AutoMod")
