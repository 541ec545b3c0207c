import pytest

from misfortune.reading.grid import read_grid
from misfortune.reading.typed import read_typed
from misfortune_bot.cogs.bestword.puzzles import FILLER, OPTIONS
from tests.bot.server import text
from tests.bot.test_bestword import BARE, WORDS
from tests.bot.test_pictures import PHOTO, prefilled
from tests.refusals import refused

BOARD = "oatr ihps htnr enei"
KNOWN = {*FILLER, *OPTIONS, "please"}
TALL = BOARD.replace(" ", "\n")


@pytest.mark.parametrize(
    ("typed", "board", "words", "rest"),
    [
        (f"find {BOARD}", BOARD, "", "find"),
        (f"find\n{TALL}", BOARD, "", "find"),
        (f"{BOARD} best word", BOARD, "", "best word"),
        (f"{BOARD}\nfind oath", BOARD, "", "find oath"),
        (f"this {BOARD} rows", BOARD, "", "this rows"),
        (f"find best words: {BOARD}", BOARD, "", "find best"),
        (f"{BOARD} abcd", f"{BOARD} abcd", "", ""),
        ("oatr/ihps/htnr/enei/rain", f"{BOARD} rain", "", ""),
        ("this ihps htnr enei", "this ihps htnr enei", "", ""),
        ("please grid ihps htnr help", "grid ihps htnr help", "", "please"),
        ("oatr rows htnr enei abcd", "oatr rows htnr enei abcd", "", ""),
        ("all sen dop", "all sen dop", "", ""),
        ("all sen lai dop", "sen lai dop", "", "all"),
        ("find best word", "", "", "find best word"),
        ("find the best word", "", "", "find the best word"),
        ("find the\nbest word", "", "", "find the best word"),
        (f"{TALL}\n\nOATH\nHIPS\nRAIN", BOARD, "OATH HIPS RAIN", ""),
        ("oatr\nihps\nhtnr\n\noath\nhips", "oatr ihps htnr", "oath hips", ""),
        (TALL.replace("\n", "\n\n"), BOARD, "", ""),
        (f"{BOARD} words: oath, pit", BOARD, "oath pit", ""),
        (f"{BOARD} words: oath pit boggle", BOARD, "oath pit", "boggle"),
        ("this ihs htnr enei", "this ihs htnr enei", "", ""),
        ("clover, jinx please", "", "clover jinx", "please"),
        ("boggle, french", "", "", "boggle french"),
    ],
)
def test_each_word_typed_is_a_row_a_listed_word_or_left_over(typed, board, words, rest):
    found = read_typed(typed, KNOWN)
    assert found.board.split() == board.split() and found.rest == rest.split()
    assert found.words.replace(",", " ").split() == words.split()


@pytest.mark.parametrize(
    "typed",
    [
        "A/E z t r\ni h p s\nh t n r\ne n e i",
        "o z t r\ni h p s\nh t n r\ne n e A/E",
        "A/E z t r / i h p s / h t n r / e n e i",
        "A/Eztr ihps htnr enei",
        "oatr ihps htnr eneA/E",
        "A/Eztr/ihps/htnr/enei",
    ],
)
def test_an_either_or_tile_in_a_corner_is_named(typed):
    with refused('"a/e"'):
        read_grid(read_typed(typed, KNOWN).board, typed=True)


async def test_what_is_not_used_is_named(server):
    reply = await server.say(f"!bestword please crack {BOARD}")
    assert "Best word is haptene" in reply and 'did not use "crack"' in reply
    reply = await server.say("!bestword oatr rows htnr enei thanks")
    assert "4 x 4 grid" in reply and "Neighbouring tiles ·" in reply and "did not use" not in reply
    reply = await server.say("!bestword what is in it")
    assert "I see no grid" in reply and '"what is in it"' in reply
    reply = await server.say(f"!bestword {BOARD} words: oath, pit", attachments=[WORDS])
    assert "4 x 4 grid, 3 words" in reply and 'did not use "oath, pit"' in reply
    assert "2 words" in await server.say(f"!bestword {BOARD} words: oath, board")


@pytest.mark.pictures
async def test_typed_words_are_the_list(server):
    for typed, files in [
        (f"{BOARD} words: oath, pit", []),
        (f"```\n{TALL}\n```\noath, hips", []),
        ("box\nsob", [BARE]),
        ("clover, jinx", [PHOTO]),
    ]:
        reply = await server.say(f"!bestword {typed}", attachments=files)
        assert "grid, 2 words" in reply and "did not use" not in reply


async def test_a_slip_does_not_lose_the_grid(server):
    await server.say("!bestword oatr ihps htn enei")
    await server.restart()
    form = await server.press("Type a grid")
    assert prefilled(form) == "oatr\nihps\nhtn\nenei"
    await server.alice.submit_modal(form, {"grid": "oatr\nihps\nht4r\nenei"})
    form = await server.press("Type a grid")
    assert prefilled(form) == "oatr\nihps\nht4r\nenei"
    await server.alice.submit_modal(form, {"grid": TALL})
    assert "haptene" in text(server.last)
