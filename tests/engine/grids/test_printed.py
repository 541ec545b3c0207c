import random
from itertools import product

from misfortune.grids import printed
from misfortune.grids.grid import Grid
from misfortune.grids.printed import Printed, as_in_grid, correct_doubts

ROWS = ["peterpan", "xcatqzjo", "dogwvkxl", "sheepqze", "zjqxkvwm"]
GRID = Grid.of(ROWS)
LIST = ["cat", "dog", "sheep"]


def listed_words(grid, doubts, lines):
    return printed.listed_words(grid, doubts, list(map(Printed, lines)))


def misread(cell, letter):
    rows = [list(row) for row in ROWS]
    rows[cell[0]][cell[1]] = letter
    return Grid.of(rows)


def test_the_list_is_picked_from_among_titles_and_instructions():
    lines = ["Farm Fun", "Find the pet words below", "1. CAT  2. Dog", "Peter Pan", "MELÓN, sheep"]
    assert listed_words(GRID, {}, lines) == ("cat", "dog", "peter pan", "melón", "sheep")


def test_a_word_in_column_with_the_list_is_on_it_though_not_in_the_grid():
    column = ["Word Bank", "horse", "cat", "dog", "sheep", "2. sea lion", "", "", "Page"]
    lines = [Printed(text, 0, 30 * n, 90, 30 * n + 20) for n, text in enumerate(column)]
    assert printed.listed_words(GRID, {}, lines) == ("horse", "cat", "dog", "sheep", "sea lion")


def test_a_word_or_two_are_no_list():
    assert listed_words(GRID, {}, ["Dog", "cat", "score"]) == ()


def test_a_word_settles_a_doubtful_letter():
    grid, doubts = misread((1, 1), "g"), {(1, 1): {"g", "c"}, (4, 0): {"z", "s"}}
    assert listed_words(grid, doubts, LIST) == tuple(LIST)
    assert correct_doubts(grid, doubts, LIST) == (GRID, {(4, 0): {"z", "s"}})


def test_a_word_confirms_a_doubtful_letter():
    assert correct_doubts(GRID, {(1, 1): {"g", "c"}}, LIST) == (GRID, {})


def test_only_a_long_word_settles_a_letter_that_looks_nothing_like_it():
    short, long = misread((1, 1), "w"), misread((0, 2), "w")
    assert correct_doubts(short, {(1, 1): {"w"}}, ["cat"]) == (short, {(1, 1): {"w"}})
    assert correct_doubts(long, {(0, 2): {"w"}}, ["peter pan"]) == (GRID, {})


def test_a_sure_letter_that_a_long_word_contradicts_is_kept_but_doubted():
    grid = misread((0, 2), "f")
    assert correct_doubts(grid, {}, ["peter pan"]) == (grid, {(0, 2): {"f", "t"}})


def test_words_that_disagree_settle_nothing():
    doubts = {(1, 1): {"c", "b"}}
    assert correct_doubts(GRID, doubts, ["cat", "bat"]) == (GRID, doubts)


def test_a_word_does_not_settle_an_accent():
    doubts = {(1, 7): {"o", "ó"}}
    assert correct_doubts(GRID, doubts, ["melón"]) == (GRID, doubts)


def test_the_listed_words_are_those_that_a_plain_search_finds():
    rng = random.Random(0)
    for _ in range(20):
        grid = Grid.of(rng.choices("abcd", k=6) for _ in range(4))
        cells = grid.cells()
        straight = {
            "".join(cells.get((row + down * n, column + across * n), "#") for n in range(length))
            for (row, column), down, across, length in product(cells, *[(-1, 0, 1)] * 2, (3, 4, 5))
            if down or across
        }
        words = {"".join(rng.choices("abcd", k=rng.randint(3, 5))) for _ in range(60)}
        assert set(listed_words(grid, {}, words)) == words & straight


def test_the_printed_list_is_searched_for_in_the_grids_own_spelling():
    words = as_in_grid(Grid.of(["camion", "seacow"]), ["camión", "sea cow"])
    assert words == {"camion": "camión", "seacow": "sea cow"}
