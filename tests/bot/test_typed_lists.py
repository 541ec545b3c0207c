"""A server's lists: typed ones, their downloads, and what becomes of their words."""

import pytest
from sqlalchemy import select

from misfortune_bot.storage import tables
from tests.bot.server import buttons, menus, text, told


async def downloaded(server, name="sea"):
    await server.say(f"!misfortune lists download {name}", server.mod)
    file = server.last.attachments[0]
    return file.filename, (await file.read()).decode("utf-8-sig")


@pytest.mark.parametrize(
    "typed",
    [" cod, eel, ray.", " ```\ncod\neel\nray```", ' "cod", "eel", ray'],
)
async def test_words_can_be_typed_after_the_name(server, typed):
    assert "**sea** has 3 words" in await server.say(
        f"!misfortune lists add sea{typed}", server.mod
    )
    assert await downloaded(server) == ("sea.txt", "cod\neel\nray\n")


async def test_a_typed_list_keeps_its_phrases_and_clues(server):
    await server.say("!misfortune lists add sea\nsea lion - it barks, loudly\ncod", server.mod)
    await server.restart()
    assert await downloaded(server) == ("sea.csv", 'word,clue\ncod,\nsea lion,"it barks, loudly"\n')
    reply = await server.say("!misfortune lists replace sea keep hold", server.mod)
    assert "has 1 word" in reply and "Took `keep` for an option" in reply


async def test_with_no_words_a_form_takes_them_from_managers_only(server):
    await server.say("!misfortune lists add sea", server.mod)
    assert "Manage Server" in told(await server.press("Type the words"))
    form = await server.press("Type the words", server.mod)
    assert "has 2 words" in told(await server.mod.submit_modal(form, {"words": "cod\nsea lion"}))

    form = await server.mod.slash(server.channel, "misfortune lists replace", name="sea")
    assert "has 1 word" in told(await server.mod.submit_modal(form, {"words": "eel"}))
    command = "misfortune lists replace"
    reply = await server.mod.slash(
        server.channel, command, name="sea", words="a,b,c", blocked="keep"
    )
    assert "has 3 words" in told(reply)


async def test_a_refused_form_hands_back_what_was_typed(server):
    form = await server.mod.slash(server.channel, "misfortune lists add", name="easy")
    reply = await server.mod.submit_modal(form, {"words": "cod\neel"})
    assert "Choose another" in told(reply)
    assert await reply.response.message.attachments[0].read() == b"cod\neel"


async def test_a_files_own_text_pings_nobody_in_the_receipt(server):
    reply = await server.say("!misfortune lists add sea\ncod\neel\n@everyone **", server.mod)
    assert "Skipped as" in reply and "@everyone" not in reply


def two_parts(*_arguments):
    return {"sea-1.txt": b"cod\n", "sea-2.txt": b"eel\n"}


async def test_each_part_of_a_download_is_a_message_of_its_own(server, monkeypatch):
    monkeypatch.setattr("misfortune_bot.cogs.lists.jobs.as_files", two_parts)
    await server.say("!misfortune lists add sea cod, eel", server.mod)
    assert await downloaded(server) == ("sea-2.txt", "eel\n")


async def test_a_removed_lists_words_go_once_its_last_game_ends(server):
    async def stored():
        return await server.services.database.rows(select(tables.lexicons.c.text))

    await server.say("!misfortune lists add sea cod eel ray seal", server.mod)
    await server.say("!misfortune sea 3 largest")
    await server.say("!misfortune lists remove sea", server.mod)
    await server.env.advance_time(30)
    assert [row.text.split()[-1] for row in await stored()] == ["codeelray"]

    await server.say("!misfortune guess e")
    await server.say("!misfortune stop")
    await server.env.advance_time(30)
    assert await stored() == []
    [record] = await server.services.database.rows(select(tables.games))
    assert record.word in ("cod", "ray") and record.ended_at

    await server.restart()
    ending = server.last
    assert record.opening == {}
    assert "no longer keep" in told(await server.press("Review", on=ending))
    assert "no such list" in told(await server.press("Play again", on=ending))
    await server.say("!misfortune lists add sea pike carp", server.mod)
    await server.press("Play again", on=ending)
    assert (await server.match()).game.word in ("pike", "carp")


async def test_a_board_shows_gaps_once_they_are_certain_and_ends_on_the_clue(server):
    words = "\nsea lion - it barks @everyone\nsea star\nhaddock"
    await server.say(f"!misfortune lists add sea{words}", server.mod)
    board = await server.say("!misfortune sea 7 largest")
    assert "`_ _ _ _ _ _ _`" in board and "does not show yet" in board
    board = await server.say("e")
    assert "`_ E _ / _ _ _ _`" in board and "does not show yet" not in board
    await server.say("!misfortune guess sea star")
    await server.restart()
    ending = await server.say("Sea Lion")
    assert "`S E A / L I O N`" in ending and "Clue: it barks @\u200beveryone" in ending


async def test_a_plain_board_names_the_gaps(server):
    await server.services.settings.change(server.guild.id, plain=True)
    await server.say("!misfortune lists add sea x-ray", server.mod)
    assert "4 letters: blank, hyphen, blank, blank, blank." in await server.say("!misfortune sea")


async def test_a_turkish_board_has_a_button_for_each_i(server):
    await server.say("!misfortune lists add tr KAPI, KEDİ, İNEK", server.mod)
    await server.say("!misfortune tr 4 largest")
    assert {"I", "İ"} <= buttons(server.last).keys()
    assert "Missed: **I**" in await server.say("I")
    assert buttons(server.last)["I"].disabled and not buttons(server.last)["İ"].disabled


async def choose(server, value, who=None):
    (menu,) = menus(server.last)
    return await (who or server.mod).select(server.last, [value], custom_id=menu.custom_id)


async def test_the_receipt_shows_the_first_words_and_a_menu_reads_them_again(server):
    reply = await server.say("!misfortune lists add Harry Potter wand, muggle", server.mod)
    assert "The words as read: potter wand, muggle" in reply
    await server.say("!misfortune lists add sea\ncod, morue\neel, anguille", server.mod)
    assert "Manage Server" in told(await choose(server, "1", server.alice))
    await choose(server, "1")
    assert "cod (morue), eel (anguille)" in text(server.last)
    assert await downloaded(server) == ("sea.csv", "word,clue\ncod,morue\neel,anguille\n")


async def test_no_word_is_stored_on_a_guess_at_its_encoding(server):
    file = ("w.txt", "café\nnaïve\nrésumé\ncat\ndog\nhen".encode("cp1252"))
    reply = await server.say("!misfortune lists add sea", server.mod, attachments=[file])
    assert "naïve" in reply and "naďve" in reply
    assert not await server.services.lists.sizes(server.guild.id)
    await choose(server, "Windows-1252")
    assert "naïve" in (await downloaded(server))[1]


async def test_a_downloaded_clue_is_no_formula(server):
    await server.say("!misfortune lists add sea\nword,clue\ncod,=SUM(A1)\neel,@home", server.mod)
    assert (await downloaded(server))[1] == "word,clue\ncod,'=SUM(A1)\neel,'@home\n"


async def test_the_receipt_suggests_the_games_that_suit_the_list(server):
    small = await server.say("!misfortune lists add sea cod, eel", server.mod)
    assert "plain hangman" in small
    assert "`!misfortune night sea`" in small and "`!misfortune sea`" in small
    words = ", ".join(f"{first}at" for first in "bcdfghjklmnpqrsvwxyz")
    large = await server.say(f"!misfortune lists add at {words}, seal", server.mod)
    assert "`!misfortune 3 at`" in large and "plain hangman" not in large
