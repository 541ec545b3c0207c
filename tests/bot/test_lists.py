from itertools import product

from misfortune.vocab.language import ENGLISH
from misfortune_bot.bundled import bundled, known_par
from misfortune_data.words import blocked
from tests.bot.server import buttons, menus, parts, text, told

SPANISH = "Niño\r\nniña\r\nbaño\r\npaño\r\nleña\r\ncasa\r\nsol\r\n¿qué?\r\n".encode("cp1252")


async def add(server, name="mar", data=SPANISH, verb="add"):
    command = f"!misfortune lists {verb} {name}"
    return await server.say(command, server.mod, attachments=[("words.txt", data)])


async def test_a_spanish_list_is_read_reported_and_played_to_its_end(server):
    receipt = await add(server, "Años")
    assert (
        "**años** has 7 words, in these letters: a b c e i l n ñ o p s" in receipt
        and '"¿qué?"' in receipt
        and "as Windows-1252" in receipt
    )

    assert "no points on the server's own list" in await server.say("!misfortune años 4 largest")
    assert "Ñ" in buttons(server.last) and "Z" in buttons(server.last)
    assert "`_ _ Ñ _`" in await server.say("N\u0303")
    await server.corner()
    await server.press("Reveal")
    assert "Cornered" in text(server.last)


async def test_a_long_alphabet_has_menus_in_place_of_buttons(server):
    letters = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
    await add(server, "ru", "\n".join(a + b for a, b in product(letters, "ая")).encode())
    await server.say("!misfortune ru")
    assert [len(menu.options) for menu in menus(server.last)] == [25, 8]
    await server.alice.select(server.last, ["ю"], custom_id=menus(server.last)[1].custom_id)
    assert "Missed: **Ю**" in text(server.last)


async def test_twenty_eight_letters_still_fit_as_buttons(server):
    await add(server, data="\n".join(a + "ñ" for a in "abcdefghijklmnñopqrstuvwxyzü").encode())
    await server.say("!misfortune mar")
    assert len(buttons(server.last)) == 31


async def test_blocked_words_are_dropped_unless_kept(server):
    data = f"apple\n{min(blocked('en'))}\n".encode()
    assert "Dropped 1 blocked word" in await add(server, data=data)
    assert "has 2 words" in await add(server, "mar Keep", data, "replace")


async def test_replacing_and_removing_a_list_leave_an_open_game_alone(server):
    await add(server)
    await server.say("!misfortune mar 4 largest")
    await add(server, data=b"luna\n", verb="replace")
    await server.say("!misfortune lists download mar", server.mod)
    assert await server.last.attachments[0].read() == b"luna\n"
    assert "4 letters: 1 word, par 0" in await server.say("!misfortune lists show MAR", server.mod)
    await server.services.settings.change(server.guild.id, list_name="mar")
    await server.say("!misfortune lists remove mar", server.mod)
    await server.restart()

    assert "has **5** left" in await server.say("ñ")
    await server.say("!misfortune stop")
    assert "no such list" in told(await server.press("Play again"))
    await server.say("!misfortune")
    assert (await server.match()).start.list_name == "common"


async def test_a_list_plays_at_once_on_a_safe_bound_and_gets_its_par_later(server, monkeypatch):
    monkeypatch.setattr("misfortune_bot.cogs.lists.adding.FIRST_LOOK_SECONDS", 0)
    lexicon = bundled("easy", ENGLISH)[7]
    data, par = "\n".join(lexicon.spell(lexicon.everything)).encode(), known_par(lexicon)
    assert "still working out par" in await add(server, data=data)
    await server.say("!misfortune mar")
    game = (await server.match()).game
    assert not game.opening.par.exact and game.lives > par.high

    await server.restart()
    await server.env.advance_time(10)

    assert f"words, par {par}\n" in await server.say("!misfortune lists show mar", server.mod)


async def test_a_bad_upload_changes_nothing(server):
    await add(server)
    for name, data, expected in [
        ("mar", b"luna", "Use lists replace"),
        ("spanish", b"luna", "Choose another"),
        ("perfect", b"luna", "Choose another"),
        ("stop", b"luna", "Choose another"),
        ("../x", b"luna", "A name is a letter"),
        ("two words", b"luna", "A name is one word"),
        ("new", b"", "no words"),
        ("new", bytes(range(256)), "not text"),
        ("new", "\n".join(map("".join, product("ab", repeat=14))).encode(), "12,207 families"),
        ("new", b"a" * (20 * 2**20 + 1), "20 MiB"),
    ]:
        assert expected in await add(server, name, data)
    assert await server.services.lists.sizes(server.guild.id) == {"mar": 7}


async def test_a_server_has_at_most_twenty_lists(server):
    for number in range(20):
        await add(server, f"list{number}", b"luna")
    assert "20 lists" in await add(server)
    assert "**list19**: 1 word" in await server.say("!misfortune lists", server.mod)
    await server.say("!misfortune settings", server.mod)
    assert 23 in [len(menu.options) for menu in menus(server.last)]


async def test_lists_are_for_managers(server):
    await add(server)
    for words in "", " add new", " replace mar", " show mar", " download mar", " remove mar":
        before = server.last
        reply = await server.say(f"!misfortune lists{words}", attachments=[("w.txt", b"luna")])
        assert "Manage Server" in reply and server.last.id != before.id


async def test_slash_commands_complete_only_this_servers_names(server):
    file = ("words.txt", SPANISH)
    await server.mod.slash(server.channel, "misfortune lists add", name="mar", file=file)
    for name in "play", "spin", "night":
        offered = await server.alice.autocomplete(server.channel, f"misfortune {name}", "list", "a")
        assert [choice["value"] for choice in offered] == ["easy", "mar"]
    offered = await server.mod.autocomplete(server.channel, "misfortune lists show", "name", "")
    assert [choice["value"] for choice in offered] == ["mar"]

    other = server.env.create_guild()
    channel = other.create_text_channel("games")
    await other.add_member(server.env.create_user("eve")).send(channel, "!misfortune mar")
    assert "could not use" in text(channel.last_message)


async def test_the_largest_game_still_fits_discords_messages(server):
    words = [chr(0x4E00 + number) * 32 for number in range(100)]
    await add(server, data="\n".join(words).encode())
    await server.say("!misfortune mar")
    for word in words[:-1]:
        assert len(await server.say(f"!misfortune guess {word}")) <= 4000
        assert len(parts(server.last)) <= 40
    await server.press("Reveal")
    await server.press("Review")
    assert [file.filename for file in server.last.attachments] == ["review.png", "review.txt"]
