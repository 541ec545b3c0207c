import gc
import weakref

import discord
import pytest

from misfortune.games.match import DAY, PAUSE_AFTER
from misfortune.vocab.lexicon import Lexicon
from misfortune_bot.sessions import open_games
from tests.bot.server import buttons, text, told


async def test_a_game_is_won_by_cornering_the_house(server):
    board = await server.say("!misfortune 9")
    assert "`_ _ _ _ _ _ _ _ _`" in board and "Best play needs " in board

    game = await server.corner()
    assert text(server.last).startswith(f"**🏆 Cornered in {game.misses} miss")
    await server.press("Reveal", server.bob)

    assert " ".join(game.word.upper()) in text(server.last)
    assert set(buttons(server.last)) == {"Spin the wheel", "Play again", "Review"}
    assert len(server.posts()) == 1


async def test_a_game_is_lost_with_its_last_life(server):
    assert "With 2 lives, even best play may lose" in await server.say("!misfortune 5 2")
    board = await server.say("q")
    assert "❤️ **1 life**" in board and "Missed: **Q**" in board
    assert f"{server.alice.name} guessed **Q**" in board

    assert "The house wins" in await server.say("Z.", server.bob)
    assert "over" in await server.say("e")
    await server.say("a")
    assert server.channel.last_message.content == "a"


async def test_play_again_keeps_the_terms_and_the_old_board_stays_out_of_it(server):
    await server.say("!misfortune 6 1 fair easy")
    old = await server.match()
    await server.say("!misfortune stop")
    await server.press("Play again", server.bob)

    new = await server.match()
    assert new.id != old.id and new.start.player == server.bob.id
    assert (new.game.lexicon.length, new.game.lives, new.start.list_name) == (6, 1, "easy")
    assert "fair house" in text(server.last)


async def test_the_board_is_edited_in_place_until_the_chat_buries_it(server):
    await server.say("!misfortune 5")
    first = server.last.id
    await server.press("Q")
    await server.say("z?")
    await server.say("x")
    assert [post.id for post in server.posts()] == [first]
    assert buttons(server.last)["Q"].disabled

    await server.say("j")
    assert len(server.posts()) == 1 and server.last.id != first
    assert "Missed: **Q Z X J**" in text(server.last)


@pytest.mark.parametrize("chat", ["hi", "i think e", "5", "?", "🙂", "ñ", "!play x", "e e"])
async def test_chat_costs_nothing_and_gets_no_reply(server, chat):
    await server.say("!misfortune 5")
    await server.say(chat)
    assert server.channel.last_message.content == chat
    assert not (await server.match()).turns


async def test_other_bots_do_not_play(server):
    await server.say("!misfortune 5")
    await server.say("e", server.guild.add_member(server.env.create_user("robot", bot=True)))
    assert not (await server.match()).turns


async def test_a_repeat_is_free_and_the_board_says_so(server):
    await server.say("!misfortune 5 9")
    await server.say("q")
    board = await server.say("Q", server.bob)
    assert "**8 lives**" in board and "**Q** has been tried already" in board


async def test_two_channels_a_thread_and_a_dm_each_have_their_own_game(server):
    other = server.guild.create_text_channel("other")
    parent = server.env.bot.get_channel(other.id)
    await parent.create_thread(name="thread", type=discord.ChannelType.public_thread)
    thread = other.threads[0]
    places = {server.channel: "q", other: "z", thread: "x"}
    for place in places:
        await server.alice.send(place, "!misfortune 5")
    await server.alice.send_dm("!misfortune 4")
    for place, letter in places.items():
        await server.bob.send(place, letter)
    await server.alice.send_dm("j")

    for place, letter in (places | {server.alice.user.dm_channel: "j"}).items():
        assert f"Missed: **{letter.upper()}**" in text(server.posts(place)[-1])


async def test_a_game_and_its_buttons_outlive_a_restart(server):
    await server.say("!misfortune 5 9")
    await server.say("q")
    await server.restart()
    await server.press("Z")
    assert "Missed: **Q Z X**" in await server.say("x")
    assert len(server.posts()) == 1


async def test_slash_commands_play_too(server):
    await server.alice.slash(server.channel, "misfortune play", length=7, lives=4, house="perfect")
    await server.bob.slash(server.channel, "misfortune guess", word="q")
    assert "**3 lives**" in text(server.last) and "perfect house" in text(server.last)
    assert len(server.channel.history(viewer=server.bob)) == 1

    result = await server.bob.slash(server.channel, "misfortune guess", word="zzzzzzz")
    assert result.response.ephemeral and "not in the common list" in told(result)


async def test_a_word_is_dodged_by_command_or_by_form(server):
    await server.say("!misfortune 5 9")
    await server.say("!misfortune guess House")
    await server.bob.submit_modal(await server.press("Word", server.bob), {"word": "table"})
    assert "Missed: **HOUSE TABLE**" in text(server.last) and "**7 lives**" in text(server.last)


async def test_typing_the_cornered_word_ends_the_game(server):
    await server.say("!misfortune 10")
    game = await server.corner()
    await server.say(game.word.title() + "!")
    assert "Play again" in buttons(server.last)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("!MisFortune PLAY 7 10 Full perfect", "perfect house · full list"),
        ("! misfortune 6 easy", "(par) · easy list"),
        ("!misfortune", "has picked no word"),
        ("!misfortune 40", "This list has words of 3 to "),
        ("!misfortune 0", "This list has words of 3 to "),
        ("!misfortune 5 27", "1 to 26 lives"),
        ("!misfortune 5 0", "1 to 26 lives"),
        ("!misfortune 5 6 7", "could not use “7”"),
        ("!misfortune 5 hard", "could not use “hard”"),
        ("!misfortune fair perfect", "could not use “perfect”"),
        ("!misfortune guess", "Try `!misfortune guess e`"),
        ("!misfortune reverse five", "Try `!misfortune reverse 5`"),
        ("!misfortune Help.", "starts a quick hangman"),
        ("!misfortune top week?", "Top players"),
        ("!misfortune BOARD", "no game here"),
    ],
)
async def test_commands_are_read_generously_or_refused_clearly(server, command, expected):
    assert expected in await server.say(command)


async def test_users_words_cannot_ping_or_format(server):
    for word in ["@everyone", "**loud**", server.bob.mention]:
        reply = await server.say(f"!misfortune {word}")
        assert "could not use" in reply and word not in reply
    assert server.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_second_start_shows_the_running_game(server):
    await server.say("!misfortune 5")
    await server.say("q")
    assert "Missed: **Q**" in await server.say("!misfortune 8", server.bob)
    assert "already running" in text(server.posts()[0])


async def test_who_may_stop_a_game(server):
    await server.say("!misfortune 5")
    assert "Only the player who started" in await server.say("!misfortune stop", server.bob)
    assert f"{server.mod.name} ended it" in await server.say("!misfortune stop", server.mod)

    await server.say("!misfortune 5")
    await server.wait(PAUSE_AFTER)
    assert f"{server.bob.name} ended it" in await server.say("!misfortune stop", server.bob)


@pytest.mark.parametrize("wake", [lambda s: s.press("Q"), lambda s: s.say("!misfortune board")])
async def test_typing_pauses_until_the_game_is_woken(server, wake):
    await server.say("!misfortune 5")
    await server.wait(PAUSE_AFTER)
    assert "Typing is paused" in text(server.last)
    await server.say("k")
    assert not (await server.match()).game.guesses

    await wake(server)
    assert "guessed **Z**" in await server.say("z")


async def test_a_game_left_for_a_day_ends(server):
    await server.say("!misfortune 5")
    await server.wait(DAY - 60)
    assert "Typing is paused" in text(server.last)
    await server.wait(60)
    assert "No one was playing" in text(server.last) and len(server.posts()) == 1


async def test_without_message_content_the_bot_is_whole(server):
    await server.restart(reads_chat=False)
    me = server.env.bot.user.mention
    assert "is silent because" in await server.say(me)
    assert "Type" not in await server.say(f"{me} 5")
    await server.say("z")
    await server.press("Q")
    assert "Missed: **Q X**" in await server.say(f"{me} x")
    assert "was stopped" in await server.say(f"{me} misfortune stop")


async def test_a_missing_permission_is_named_and_no_game_starts(server):
    hush = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    hush[server.alice] = discord.PermissionOverwrite(send_messages=True)
    quiet = server.guild.create_text_channel("quiet", overwrites=hush)
    await server.alice.send(quiet, "!misfortune 5")
    assert "missing Send Messages" in text(server.alice.user.dm_channel.last_message)
    assert not server.services.open_games.channels


async def test_a_deleted_board_comes_back_with_the_next_guess(server):
    await server.say("!misfortune 5")
    await server.mod.delete(server.last)
    await server.wait(PAUSE_AFTER)
    assert not server.posts()
    assert "guessed **Q**" in await server.say("!misfortune guess q")


@pytest.mark.parametrize(
    "finish", [lambda s: s.say("!misfortune 5", s.bob), lambda s: s.wait(PAUSE_AFTER)]
)
async def test_a_won_game_gives_way_to_the_next_or_to_the_clock_and_counts(server, finish):
    await server.say("!misfortune 7")
    await server.corner()
    await finish(server)
    assert "Play again" in buttons(server.posts()[0])
    assert "1 win" in await server.say("!misfortune top")


async def test_a_mention_guesses_a_word_only_where_chat_would(server):
    await server.restart(reads_chat=False)
    me = server.env.bot.user.mention
    await server.say(f"{me} 5")
    await server.say(f"{me} start")
    assert "already running" in text(server.posts()[-2])
    await server.say(f"{me} stop.")
    await server.say(f"{me} 10")
    await server.restart()
    await server.say(f"{me} {(await server.corner()).word}?")
    assert "Play again" in buttons(server.last)


async def test_games_leave_memory_when_their_own_words_fill_it(server, monkeypatch):
    monkeypatch.setattr(open_games, "CACHED_BYTES", 100_000)
    monkeypatch.setattr(Lexicon, "size", 60_000)
    await server.restart()
    await server.say("!misfortune lists add sea cod eel ray", server.mod)
    games = []
    for name in "one", "two":
        await server.alice.send(
            channel := server.guild.create_text_channel(name), "!misfortune sea"
        )
        games.append(weakref.ref(await server.match(channel)))
    gc.collect()
    assert [game() is not None for game in games] == [False, True]
