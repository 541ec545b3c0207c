import pytest

from misfortune.grids.reader import read_grid
from misfortune.grids.typed import read_typed
from misfortune.words.language import ENGLISH
from misfortune_bot.cogs.bestword.vocabulary import vocabulary
from tests.bot.server import text
from tests.bot.test_bestword import BARE, WORDS
from tests.bot.test_pictures import PHOTO, prefilled
from tests.refusals import refused

BOARD = "oatr ihps htnr enei"
TALL = BOARD.replace(" ", "\n")


@pytest.mark.parametrize(
    ("typed", "board", "words", "rest"),
    [
        (f"find {BOARD}", BOARD, "", "find"),
        (f"find\n{TALL}", BOARD, "", "find"),
        (f"{BOARD} best word", BOARD, "", "best word"),
        (f"{BOARD}\nfind oath", BOARD, "", "find oath"),
        (f"this {BOARD} rows", BOARD, "", "this rows"),
        (f"find best words: {BOARD}", BOARD, "", "find best words"),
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
        (f"oath\nhips\nrain\npits\n\n{TALL}", BOARD, "oath hips rain pits", ""),
        ("oatr\nihps\nhtnr\n\noath\nhips", "oatr ihps htnr", "oath hips", ""),
        (TALL.replace("\n", "\n\n"), BOARD, "", ""),
        (f"{BOARD} words: oath, pit", BOARD, "oath pit", ""),
        (f"{BOARD} words: oath pit boggle", BOARD, "oath pit", "boggle"),
        ("oatr ihps htn enei\nfind oath", "oatr ihps htn enei", "", "find oath"),
        ("this ihs htnr enei", "this ihs htnr enei", "", ""),
        ("clover, jinx please", "", "clover jinx", "please"),
        ("boggle, french", "", "", "boggle french"),
    ],
)
def test_each_word_typed_is_a_row_a_listed_word_or_left_over(typed, board, words, rest):
    found = read_typed(typed, vocabulary(ENGLISH))
    assert found == (board.replace(" ", "\n"), words.replace(" ", "\n"), rest.split())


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
        read_grid(read_typed(typed, vocabulary(ENGLISH)).board, needs_size=False)


async def test_what_is_not_used_is_named(server):
    reply = await server.say(f"!bestword please find {BOARD}")
    assert "Best word is haptene" in reply and 'did not use "find"' in reply
    reply = await server.say("!bestword oatr rows htnr enei thanks")
    assert "4 x 4 grid" in reply and "as in Boggle" in reply and "did not use" not in reply
    reply = await server.say("!bestword find the best word")
    assert "I see no grid" in reply and '"find the best word"' in reply
    grid = ("g.txt", b"catx\ndogx\nquiz")
    reply = await server.say("!bestword find best word here", attachments=[grid])
    assert "3 x 4 grid" in reply and "bundled" in reply and '"find best word here"' in reply
    reply = await server.say(f"!bestword {BOARD} words: oath, pit", attachments=[WORDS])
    assert "4 x 4 grid, 3 words" in reply and 'did not use "oath pit"' in reply
    assert 'did not use "board"' in await server.say(f"!bestword {BOARD} words: oath, board")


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
