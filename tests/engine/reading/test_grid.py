import json
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from misfortune.errors import MisfortuneError
from misfortune.grids.grid import Grid
from misfortune.reading import puzzle as reader
from misfortune.reading.grid import MAX_LINES, MAX_TEXT, read_grid
from misfortune.reading.typed import read_typed
from tests.refusals import refused
from tests.sent import file, puzzle

GRID = Grid.of(["abcd", "efgh", "ijkl"])
ROWS = "abcd\nefgh\nijkl\n"


def typed_board(text):
    return read_typed(text, {"can", "you", "do", "for", "me", "please", "this", "grid"}).board


def likeness(text):
    return reader.likeness(file(text))


@st.composite
def saved_rows(draw):
    """A grid, and its rows in one of the ways that they get saved."""
    between = draw(st.sampled_from(["", " ", "  ", "\t", ",", ", ", ";", " | ", '","']))
    width = draw(st.integers(1, 6))
    cell = st.sampled_from([*"abzéñ.", "qu"] if between and width > 1 else "abzéñ.")
    rows = draw(st.lists(st.lists(cell, min_size=width, max_size=width), min_size=1, max_size=6))
    end = draw(st.sampled_from(["\n", "\r\n", "\r", " \n", "\n\n", ",\n,,\n", "\n  "]))
    text = "".join(between.join(row) + end for row in rows)
    case = draw(st.sampled_from([str, str.upper, str.title]))
    return Grid.of(rows), unicodedata.normalize(draw(st.sampled_from(["NFC", "NFD"])), case(text))


@given(saved_rows(), st.sampled_from(["{} {}", "{}x{}", "{} × {}", "{},{},,", "\ufeff\n{}\t{}\n"]))
def test_no_way_of_saving_changes_the_grid(saved, size):
    grid, text = saved
    sized = puzzle(f"{size.format(grid.height, grid.width)}\n{text}", strict=True)
    assert (sized.grid, sized.classic, sized.left_out.total) == (grid, True, 0)
    assert puzzle(text).grid == grid


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (ROWS, ()),
        (f"3 4\n{ROWS}mnop", ("mnop",)),
        (f"{ROWS}\nmnop\nqrst\nuvwx", ("mnop", "qrst", "uvwx")),
        ('{"rows": ["ABCD", "EFGH", "IJKL"], "words": ["fin", "lap"]}', ("fin", "lap")),
        (json.dumps(GRID.rows, indent=2), ()),
        ("abcd/efgh/ijkl", ()),
        (f"My puzzle\n3 4\n{ROWS}word", ("My puzzle", "word")),
        (f"3\n4\n{ROWS}", ("3", "4")),
        (f"4 3\n{ROWS}", ()),
        ("four\na b c d\ne f g h\ni j k l\nfive", ("four", "five")),
        ("|a|b|c|d|\n|--|--|--|--|\n|e|f|g|h|\n|i|j|k|l|", ()),
    ],
)
def test_the_grid_is_found_and_what_is_beside_it_is_named(text, left_out):
    reading = puzzle(text)
    assert (reading.grid, reading.words, reading.left_out.examples) == (GRID, None, left_out)


@pytest.mark.parametrize(
    "layout", ["Title\n\n{rows}\n{words}", "{words}\n\n{rows}", "3 4\n{rows}{words}"]
)
@pytest.mark.parametrize("words", ["fgh\nbc\nzebra", "Words: FGH, BC, ZEBRA"])
def test_a_puzzle_in_one_file_has_its_own_words_unless_others_came(layout, words):
    text = layout.format(rows=ROWS, words=words)
    assert (puzzle(text).grid, puzzle(text).words.words) == (GRID, ["bc", "fgh", "zebra"])
    assert puzzle(text, "cat").words.words == ["cat"]


def test_a_strict_grid_starts_with_its_size():
    with refused("Line 1 should be the size"):
        puzzle(f"Title\n3 4\n{ROWS}", strict=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n ,\n", "empty"),
        ("3 4\nabcd\nefghx\nijkl", "Line 3 has 5 letters"),
        ("3 4\nabcd\nefgh\nijk", "Line 4 has 3 letters"),
        ("Title\n3 4\nabcd\nefgh\nijk", "Line 5 has 3 letters"),
        ("3 4\nabcd\nefgh", "Line 4 has 0 letters"),
        ("3 4\nabcd\ne5gh\nijkl", 'Line 3 has "5"'),
        ("3 4\nabcdefghijkl", "Line 2 has 12 letters"),
        ("3 4\nabcd\nefg\nijkl", "Line 3 has 3 letters.* Correct the row"),
        ("ABCD+\nEFGH+\nIJKL+", 'Line 1 has "."'),
        ("a b/c d\ne f g\nh i j", 'Line 1 has "b/c"'),
        ("abcd\nefgh\nijK/Lm", 'Line 3 has "k/l"'),
        ("a b c\nd e f\ng h\nj k l", "Line 3 .* does not fit"),
        ("abcd\nefgh\nijk\nmnop", "Line 3 .* does not fit"),
        ('{"rows": ["abc", "def",]}', "JSON"),
        ("0 4\nabcd", "limits"),
        ("999999999 999999999\nabcd", "limits"),
        pytest.param("ab\n" * 101, "101 x 2", id="tall"),
        pytest.param("1 2\n" + "a" * 100_000, "Line 2", id="one huge line"),
        pytest.param("1\n" * (MAX_LINES - 2) + ROWS, "Line 1", id="too far down"),
        pytest.param("\n" * (MAX_TEXT - 10) + ROWS, "Line", id="cut short"),
    ],
)
def test_letters_are_never_dropped_or_reflowed(text, cause):
    with refused(cause):
        puzzle(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("QuAT\nSIR\nLEN", ["qu a t", "s i r", "l e n"]),
        ("sir\nquat\nlen", ["s i r", "qu a t", "l e n"]),
        ("2 3\nQuAT\nSIR", ["qu a t", "s i r"]),
        ("Quat\nSire", ["q u a t", "s i r e"]),
        (". A .\nS I R\n. E .", [". a .", "s i r", ". e ."]),
        ('[["a", null], ["Qu", "i"]]', ["a .", "qu i"]),
        ("abcd\nefgh\nijkl\n\nmnop", ["a b c d", "e f g h", "i j k l", "m n o p"]),
        ("abc\ndef\nghi\n\nfed", ["a b c", "d e f", "g h i"]),
    ],
)
def test_tiles_holes_and_blank_lines(text, rows):
    assert puzzle(text).grid == Grid.of(map(str.split, rows))


def test_a_long_row_of_the_classic_format_stays_an_error_though_it_has_qu():
    with refused("Line 2 has 4 letters"):
        read_grid("2 3\nquat\nsir")


@pytest.mark.parametrize(
    "text",
    [
        "sent lain dopr mute",
        "SENT/LAIN/DOPR/MUTE",
        "\nsent\nlain\ndopr\nmute",
        "sent, lain, dopr, mute.",
        "sentlaindoprmute",
        "s e n t l a i n d o p r m u t e",
        "s e n t / l a i n / d o p r / m u t e",
        "can you do sent lain dopr mute for me?",
        "try sent/lain/dopr/mute now",
        "try sentlaindoprmute",
        "my one:\nsent\nlain\ndopr\nmute\nta",
    ],
)
def test_a_board_is_found_however_it_is_typed(text):
    grid = read_grid(typed_board(text), typed=True).grid
    assert grid == Grid.of(["sent", "lain", "dopr", "mute"])


@pytest.mark.parametrize(
    ("text", "size", "last"),
    [
        ("a" * 25, "5 x 5", "a"),
        ("a" * 35 + "Qu", "6 x 6", "qu"),
        ("a" * 14 + "qu", "4 x 4", "u"),
        ("sent lain dopr mutQu", "4 x 4", "qu"),
        ("sent lain dopr mut.", "4 x 4", "."),
        ("sen lai dop", "3 x 3", "p"),
    ],
)
def test_typed_boards_of_other_shapes(text, size, last):
    grid = read_grid(typed_board(text), typed=True).grid
    assert (grid.size, grid.rows[-1][-1]) == (size, last)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sentlaindoprmut", "15 letters, and a square board needs 16"),
        ("sent lain dop mute", '"dop"'),
        ("sents lains doprs mutes abcd", '"abcd"'),
        ("sA/Ent lain dopr mute", '"a/e"'),
        ("s a/e n t / l a i n / d o p r / m u t e", '"a/e"'),
        ("s a/e n t l a i n d o p r m u t e", '"a/e"'),
    ],
)
def test_a_typed_boards_fault_is_named(text, cause):
    with refused(cause):
        read_grid(typed_board(text), typed=True)


@pytest.mark.parametrize("text", ["", "please", "what can we find in it?", "this grid"])
def test_talk_is_no_board(text):
    assert typed_board(text) == ""


def test_swapped_rows_and_columns_are_named():
    with refused(r"Line 2 .* Rows come before columns"):
        read_grid(f"4 3\n{ROWS}", strict=True)


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        (f"3 4\n{ROWS}", "cat\ndog"),
        (ROWS, "cat\ndog\nhorse"),
        (ROWS, "cat,dog"),
        (f"Title:\n{ROWS}", "a\ncat\nhorse"),
        ("a b\nc d", "cat\ndog"),
    ],
)
def test_the_grid_is_told_from_the_words(grid, words):
    assert likeness(grid) > likeness(words)


@given(st.text() | st.text('ab 12x\n,é/.[]"qu'))
def test_any_text_gives_a_rectangle_or_our_own_error(text):
    likeness(text)
    typed_board(text)
    with suppress(MisfortuneError):
        grid = puzzle(text).grid
        assert {len(row) for row in grid.rows} == {grid.width}
        assert all(cell.isalpha() for cell in grid.cells().values())


@pytest.mark.parametrize("rows", [[], [""], ["a" * 101], ["a"] * 101, ["a", "a" * 101]])
def test_no_grid_can_be_made_past_the_limit(rows):
    with refused("100 x 100"):
        Grid.of(rows)


@pytest.mark.parametrize("between", ",;\t")
def test_a_spreadsheets_empty_cell_is_a_hole_but_its_margins_are_not(between):
    text = ",,a,b,,\n,c,,d,,\n,e,f,,,\n".replace(",", between)
    assert puzzle(text).grid == Grid.of([".ab", "c.d", "ef."])
