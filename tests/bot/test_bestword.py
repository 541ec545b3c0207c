import os
import re
from io import BytesIO
from pathlib import Path

import discord
import pytest
from PIL import Image

from misfortune.budget import Budget
from misfortune.grids.solution import Options
from misfortune.reading.inputs import Choice
from misfortune_bot.chat.cards import Card, menu
from misfortune_bot.chat.uploads import MAX_BYTES, key_of
from misfortune_bot.cogs.bestword import jobs
from misfortune_bot.cogs.bestword.cards import TYPED_GRID
from misfortune_bot.cogs.bestword.puzzles import KEEP_SECONDS
from misfortune_bot.cogs.bestword.rerun import Rerun
from tests.bot.server import buttons, menus, parts, text, told
from tests.sent import puzzle

GRID = ("grid.txt", b"2 4\nquiz\nxobs\n")
BARE = ("bare.txt", b"QUIZ\r\nXOBS\r\n")
TITLED = ("titled.txt", b"My puzzle\nQUIZ\nXOBS\n")
WORDS = ("words.txt", b"box\nquiz\n10th\nzebra\n")
OTHER_WORDS = ("other.txt", b"ob\nso\n")
QUIZ = "Best word is quiz with 22 points"


async def attached(message):
    return {file.filename: await file.read() for file in message.attachments}


async def choose(server, value):
    one = next(m for m in menus(server.last) if value in [option.value for option in m.options])
    return await server.bob.select(server.last, [value], custom_id=one.custom_id)


async def test_the_reply_has_the_result_the_picture_and_the_files(server):
    for files in [GRID, WORDS], [WORDS, GRID]:
        reply = await server.say("!bestword", attachments=files)
        assert QUIZ in reply and "**Not found**\nbox, zebra" in reply
        assert "Rows, left to right · 2 x 4 grid, 3 words" in reply and '"10th"' in reply

    files = await attached(server.last)
    assert files["best_grid.txt"] == f"NEW best word: quiz\n{QUIZ}\nQUIZ\nxobs\n".encode()
    assert files["finds.txt"].startswith(b"--- found word: quiz with 22 pts ending at 0,3\n")
    assert Image.open(BytesIO(files["grid.png"])).format == "PNG"
    (gallery,) = [p for p in parts(server.last) if isinstance(p, discord.ui.MediaGallery)]
    assert "QUIZ is marked" in gallery.items[0].description


async def test_typed_options_ties_and_the_bundled_list(server):
    reply = await server.say("!BestWord French BOGGLE", attachments=[("g.txt", b"2 3\nter\nasi")])
    assert "Tied with" in reply and "words found" in reply and "the bundled list" in reply
    chosen = [o.value for each in menus(server.last) for o in each.options if o.default]
    assert chosen == ["french", "boggle"]


async def test_ties_stand_under_the_winner_and_not_under_the_familiar_word(server):
    reply = await server.say("!bestword wordhunt oatr ihps htnr enei")
    verdict, ties, familiar = [x for x in reply.splitlines() if "Best " in x or "Tied" in x]
    assert "haptene with 1,800 points" in verdict and "Tied with haptens" in ties
    assert familiar == "Best familiar word: enters\xa0**1,400**"


@pytest.mark.parametrize("talk", ["can you see", "what's \"this\nhelp me"])
async def test_other_words_do_not_stop_the_command(server, talk):
    for grid in GRID, BARE:
        assert QUIZ in await server.say(f"!bestword {talk}", attachments=[grid])
        assert QUIZ in await server.say(f"!bestword {talk}", reply_to=server.last)
    chat = await server.bob.send(server.channel, talk)
    assert QUIZ in await server.say("!bestword", reply_to=chat, attachments=[BARE])


async def test_help_has_an_example_that_works(server):
    example = re.search("`(!bestword [a-z ]+)`", await server.say("!bestword help"))[1]
    assert "4 x 4 grid" in await server.say(example)


async def test_a_typed_board_is_played_as_boggle_even_after_a_restart(server):
    reply = await server.say("!bestword please solve this sent lain dopr mut.")
    assert "4 x 4 grid" in reply and "Neighbouring tiles ·" in reply
    assert (await attached(server.last))["best_grid.txt"].lower().endswith(b"mut.\n")
    await server.restart()
    await choose(server, "length")
    assert re.search(r"Best word is \w{8,} with \d+ points · Longest", text(server.last))
    await choose(server, "rows")
    assert "points · Scrabble" in text(server.last) and "Neighbouring" not in text(server.last)

    even = ("even.txt", b"sends\nplain\nmutes\nlains")
    assert "4 x 4 grid" in await server.say("!bestword sent lain dopr mute", attachments=[even])
    assert 'has "a/e"' in await server.say("!bestword sA/Ent lain dopr mute")


async def test_a_word_search_gives_each_words_start_and_direction(server):
    reply = await server.say("!bestword", attachments=[WORDS, BARE])
    assert "All eight directions ·" in reply
    assert "quiz\xa0**22** · row 1, column 1 ➡" in reply
    assert "box\xa0**12** · row 2, column 3 ⬅" in reply

    reply = await server.say("!bestword", attachments=[WORDS, GRID])
    assert "**All eight directions** also finds box." in reply


async def test_places_that_do_not_fit_the_card_are_attached(server):
    words = [f"{a}{b}" + "z" * 13 for a in "abcdefghij" for b in "abcdefghij"]
    grid = "\n".join(f"{word}x" for word in words)
    files = [("g.txt", f"100 16\n{grid}".encode()), ("w.txt", "\n".join(words).encode())]
    assert len(await server.say("!bestword", attachments=files)) < 4000
    assert len((await attached(server.last))["places.txt"].splitlines()) == 100


async def test_the_slash_commands_options_are_trusted(server):
    even = ("even.txt", b"quizz\nplain\nmutes\nlains")
    await server.alice.slash(server.channel, "bestword", grid=TITLED, words=even)
    assert "2 x 4 grid, 4 words" in text(server.last)

    await server.alice.slash(server.channel, "bestword", grid=WORDS, words=GRID)
    await server.press("Swap the files")
    assert QUIZ in text(server.last)


async def test_a_list_alone_waits_for_its_grid(server):
    assert "looks like a list of words" in await server.say("!bestword", attachments=[WORDS])
    forms = (
        lambda: server.press("Type a grid"),
        lambda: server.alice.slash(server.channel, "bestword", words=WORDS),
    )
    for form in forms:
        await server.alice.submit_modal(await form(), {"grid": "quiz\nxobs"})
        assert "2 x 4 grid, 3 words" in text(server.last)


async def test_a_released_answers_menu_asks_for_the_files(server):
    upload = await server.bob.send(server.channel, "!misfortune help", attachments=[WORDS, GRID])
    press = f"grid:rows,english,0,{upload.id}.1,{upload.id}.0:language"
    card = Card("Old", menu("Points", press, {"french": "French"}))
    await server.env.bot.get_partial_messageable(server.channel.id).send(view=card)
    assert "Send them again" in told(await choose(server, "french"))


async def test_one_menu_has_the_other_readings_and_the_bundled_list(server):
    files = [("g.txt", b"quizab\ncatdog"), ("w.txt", b"cat, dog\nhen, quiz\nowl, bee")]
    reply = await server.say("!bestword", attachments=files)
    assert QUIZ in reply and "The words as read: cat, dog, hen, quiz, owl, bee" in reply
    for value, said in ("1", "is cat with"), ("bundled", "the bundled list"), ("first", "6 words"):
        await choose(server, value)
        assert said in text(server.last)


async def test_a_puzzle_in_one_file_is_solved_at_once_with_its_own_words(server):
    whole = ("puzzle.txt", b"Week 3\n\nBOX, SOB\n\nQ U I Z\nX O B S\n")
    assert "Best word is box" in await server.say("!bestword", attachments=[whole])
    await choose(server, "bundled")
    assert QUIZ in text(server.last)


async def test_a_board_offers_its_games_and_pages_of_words(server):
    reply = await server.say("!bestword ayts sdhc ooea eylg")
    assert "yechy with 16 points · Scrabble" in reply and "familiar word: choosy" in reply
    assert list(await attached(server.last)) == ["grid.png", "best_grid.txt"]
    await server.press("Word Hunt")
    first = re.findall(r"(\w+)\xa0", text(server.last))
    assert "1,800 points · Word Hunt" in text(server.last) and "Boggle" not in buttons(server.last)
    await server.press("Next")
    second = re.findall(r"(\w+)\xa0", text(server.last))[:12]
    assert len({*first[:12], *second}) == 24
    await server.press("Familiar words")
    assert "echoey" not in text(server.last) and "Previous" not in buttons(server.last)
    await server.press("All words")
    assert "echoey" in text(server.last)


async def test_badges_decide_the_game_and_a_menu_picks_the_swaps(server):
    board = "uuifi oplgz(2x) reiil otdio aqyi(tl)o"
    assert "points · SpellCast" in await server.say(f"!bestword {board}")
    await choose(server, "2")
    assert "oxidizing with 92" in text(server.last) and "blue tile" in text(server.last)
    assert "oxidizing with 92" in await server.say(f"!bestword spell cast 2 swaps {board}")
    assert "podzolizing with 112" in await server.say(f"!bestword {board} swaps")
    assert "up to 3 tiles" in await server.say(f"!bestword swaps 4 {board}")
    await server.press("No swaps")
    assert "SpellCast" in text(server.last)


async def test_a_hint_names_no_word_outside_a_spoiler(server):
    reply = await server.say("!bestword hint wordhunt ayts sdhc ooea eylg")
    seen = re.sub(r"\|\|.*\|\|", "", reply, flags=re.DOTALL)
    assert "7\xa0letters\xa0×" in seen and "starts at row" in seen
    assert "solaced" in reply and "solaced" not in seen
    (gallery,) = [p for p in parts(server.last) if isinstance(p, discord.ui.MediaGallery)]
    assert gallery.items[0].spoiler and "marked" not in gallery.items[0].description
    assert all(p.spoiler for p in parts(server.last) if isinstance(p, discord.ui.File))


def test_the_longest_rerun_fits_a_controls_id():
    keys = [key_of(2**63, 9)] * 3
    choice = Choice("bundled", "Windows-1252")
    rerun = Rerun(Options("boggle", game="squaredle", swaps=3), choice, "lhf", 9999, *keys)
    assert Rerun.parse(str(rerun)) == rerun and len(TYPED_GRID(str(rerun))) <= 100


async def test_a_puzzle_takes_one_trip_and_one_download_of_each_file(server, monkeypatch):
    calls = []
    for owner, name in (discord.Attachment, "read"), (server.services.workers, "heavy"):

        def counted(*arguments, real=getattr(owner, name)):  # noqa: B008
            calls.append(real.__name__)
            return real(*arguments)

        monkeypatch.setattr(owner, name, counted)
    await server.say("!bestword", attachments=[WORDS, GRID])
    await choose(server, "all")
    assert calls == ["read", "read", "run", "run"]


async def test_the_menus_rerun_the_files_in_place_even_after_a_restart(server):
    await server.say("!bestword", attachments=[WORDS, GRID])
    await choose(server, "all")
    assert "box\xa0**12**" in text(server.last)

    await server.restart()
    await choose(server, "french")
    assert "box\xa0**14**" in text(server.last)
    assert b"starting at" in (await attached(server.last))["finds.txt"]
    assert len(server.posts()) == 1


async def test_files_that_are_gone_are_asked_for(server):
    await server.alice.slash(server.channel, "bestword", grid=GRID, words=WORDS, mode="all")
    assert "box\xa0**12**" in text(server.last)
    await choose(server, "rows")
    assert "box\xa0" not in text(server.last)

    await server.wait(KEEP_SECONDS)
    assert "Send them again" in told(await choose(server, "all"))
    assert QUIZ in text(server.last)


async def test_solve_anyway_takes_one_press(server):
    long = ("long.txt", b"quiz\nincomprehensibilities\n")
    reply = await server.say("!bestword", attachments=[long, TITLED])
    assert "Error: malformed words file" in reply and "long.txt: Line 2" in reply
    await server.press("Solve anyway")
    assert QUIZ in text(server.last) and "Skipped as" in text(server.last)

    reply = await server.say("!bestword", attachments=[GRID, long])
    assert "Error: malformed words file" in reply and "Line 2" in reply
    await server.press("Use the bundled list")
    assert QUIZ in text(server.last) and "bundled" in text(server.last)


async def test_a_bare_upload_is_answered_only_if_it_is_a_well_formed_grid(server):
    for files in (
        [WORDS],
        [BARE],
        [("grid.py", GRID[1])],
        [("ragged.txt", b"2 4\nquiz\nxo")],
        [("large.txt", GRID[1] + b"\n" * 2**16)],
        [("binary.txt", b"\0\1\2")],
        [("huge.txt", bytes(MAX_BYTES + 1))],
    ):
        assert await server.say("look at this", attachments=files) == ""
    assert await server.say("```\n2 4\nquiz\nxobs\n```") == ""
    assert "3 words" in await server.say("", attachments=[WORDS, GRID, ("cat.png", b"\0")])


async def test_words_in_reply_to_a_grid_or_to_its_answer_solve_that_grid(server):
    grid = await server.bob.send(server.channel, "!bestword all", attachments=[WORDS, GRID])
    assert "ob\xa0**4**" in await server.say("", reply_to=server.last, attachments=[OTHER_WORDS])
    await server.restart()
    await choose(server, "scrabble")
    assert "2 x 4 grid, 2 words" in text(server.last)

    assert "2 words" in await server.say("", reply_to=grid, attachments=[OTHER_WORDS])
    assert "3 words" in await server.say("!bestword", reply_to=grid)
    new_grid = [("new.txt", b"1 3\ncat")]
    assert "1 x 3 grid" in await server.say("!bestword", reply_to=grid, attachments=new_grid)


async def test_a_file_in_reply_is_answered_only_if_the_other_is_a_grid(server):
    chat = await server.bob.send(server.channel, "my list", attachments=[WORDS])
    assert await server.say("mine", reply_to=chat, attachments=[OTHER_WORDS]) == ""

    grid = await server.bob.send(server.channel, "my puzzle", attachments=[BARE])
    await server.say("", reply_to=grid, attachments=[WORDS])
    assert QUIZ in text(server.last) and "3 words" in text(server.last)


async def test_a_pasted_grid_needs_no_size_line(server):
    for block in "```\nquiz\nxobs\n```", "```quiz\nxobs```", "```text\nq u i z\nx o b s```":
        reply = await server.say(f"!bestword {block}", attachments=[WORDS])
        assert QUIZ in reply and "2 x 4 grid, 3 words" in reply

    assert 'Line 3 has "abc", which does' in await server.say("!bestword ```\nquiz\nxobs\nabc```")


async def test_with_no_file_a_grid_can_be_typed_into_a_form(server):
    form = await server.alice.slash(server.channel, "bestword", mode="all")
    await server.alice.submit_modal(form, {"grid": "quiz\nxobs", "words": "box"})
    assert "Best word is box with 12 points" in text(server.last)

    assert "I see no grid" in await server.say("!bestword")
    await server.alice.submit_modal(await server.press("Type a grid"), {"grid": "quiz"})
    assert QUIZ in text(server.last)


async def test_the_context_menu_solves_someone_elses_upload(server):
    upload = await server.bob.send(server.channel, "help", attachments=[WORDS, BARE])
    await server.alice.context_menu(server.channel, "Solve this grid", upload)
    assert QUIZ in text(server.last)

    chat = await server.bob.send(server.channel, "hello")
    assert "Attach a picture" in told(
        await server.alice.context_menu(server.channel, "Solve this grid", chat)
    )


async def test_bad_files_get_a_clear_reply(server):
    line = b"a" * 3000
    for files, cause in [
        ([("x.pdf", b"%PDF-1.4\n\0\0")], "x.pdf: That is not text"),
        ([("empty.txt", b"")], "It is empty"),
        ([("line.txt", line)], "does not fit"),
        ([GRID, ("line.txt", line)], "3,000 letters"),
        ([GRID, WORDS, OTHER_WORDS], "more than two files"),
        ([("ragged.txt", b"2 4\nquiz\nxobsy")], "Line 3 has 5 letters"),
    ]:
        assert cause in await server.say("!bestword", attachments=files)
        assert "Type a grid" in buttons(server.last)


async def test_a_file_over_the_limit_is_never_downloaded(server, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    reply = await server.say("!bestword", attachments=[("big.txt", bytes(MAX_BYTES + 1))])
    assert "big.txt is over the limit of 20 MiB" in reply


async def test_a_search_past_its_limit_offers_the_other_modes(server):
    files = [("a.txt", b"a" * 11), ("w.txt", b"b\nbb\nbbb")]
    assert "Try another mode" in await server.say("!bestword boggle", attachments=files)
    await server.press("All eight directions")
    assert "No word found" in text(server.last)


async def test_names_and_words_stay_text(server):
    name = "../@everyone **é** <@1>" + "x" * 30
    words = ("w.txt", b"quiz\n@everyone\n**loud** <@1>\n[a](http//b.c)")
    reply = await server.say("!bestword", attachments=[(name, GRID[1]), words])
    assert QUIZ in reply
    assert not any(markup in reply for markup in ["@everyone", "**loud", "<@1>", '"[a]('])
    assert f"best_everyone_e_1_{'x' * 30}.txt" in await attached(server.last)
    await server.say("!bestword", attachments=[("сетка.txt", GRID[1])])
    assert "best_grid.txt" in await attached(server.last)


async def test_a_busy_user_is_told_so_only_when_they_ask(server):
    with server.services.workers.admit(server.alice.id):
        assert await server.say("", attachments=[WORDS]) == ""
        assert "one job at a time" in await server.say("", attachments=[GRID])


def test_a_listing_too_long_to_attach_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_LISTING", 100)
    reading = puzzle("1 5\naaaaa", "a")
    listing = jobs.solve_read(reading, None, Rerun(Options()), Budget()).result.files["finds.txt"]
    assert listing.decode().splitlines()[1:] == [
        "--- found word: a with 1 pts ending at 0,1",
        "The rest are too many to attach.",
        "",
        "Best word is a with 1 points",
    ]


@pytest.mark.skipif("MISFORTUNE_SAMPLES" not in os.environ, reason="MISFORTUNE_SAMPLES is not set")
async def test_the_formats_large_example_matches_to_the_byte(server):
    folder = Path(os.environ["MISFORTUNE_SAMPLES"], "best-word")
    names = "clean_large_words.txt", "large_grid.txt"
    await server.say("", attachments=[(name, (folder / name).read_bytes()) for name in names])
    files = await attached(server.last)
    assert files["best_large_grid.txt"] == (folder / "best_large_grid.txt").read_bytes()
    assert files["finds.txt"] == (folder / "run_large_clean.txt").read_bytes()
