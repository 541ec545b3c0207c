import json
import os
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor

from misfortune.grids.grid import Grid
from misfortune_bot.cli import main
from misfortune_bot.media import tiles
from misfortune_bot.media.drawing import word_colour

SAMPLES = Path(os.environ.get("MISFORTUNE_SAMPLES", "absent")).resolve()
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="MISFORTUNE_SAMPLES is not set")
USAGE = "Error: program usage requires two files names - grid and word list\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("grid.txt").write_text("2 4\nquiz\ntacx\n")
    Path("words.txt").write_text("cat\nquiz\n")
    Path("bare.txt").write_text("quiz\ntacx\n")
    Path("long.txt").write_text("quiz\nincomprehensibilities\n")
    Path("photo.png").write_bytes(b"\x89PNG\0\0")
    Image.new("RGB", (300, 200), "white").save("blank.png")


def best(*arguments):
    return CliRunner().invoke(main, ["best", *map(str, arguments)], catch_exceptions=False)


def test_a_run_prints_the_finds_and_writes_the_best_file():
    result = best(Path("grid.txt").resolve(), "words.txt")
    verdict = "Best word is quiz with 22 points\n"
    assert result.stdout == f"--- found word: quiz with 22 pts ending at 0,3\n\n{verdict}"
    advice = "--mode all also finds cat.\n"
    how = "Searched with --mode rows. Scored as in Scrabble."
    assert result.stderr == f"2 x 4 grid, 2 words\n{how}\nNot found: cat\n{advice}"
    assert Path("best_grid.txt").read_text() == f"NEW best word: quiz\n{verdict}QUIZ\ntacx\n"


@pytest.mark.parametrize(
    ("arguments", "status", "line", "cause"),
    [
        ("", 1, USAGE, "--bundled"),
        ("absent.txt", 1, USAGE, "--bundled"),
        ("grid.txt words.txt --bundled", 1, USAGE, "either"),
        ("bare.txt absent.txt", 2, "Error: could not open input file\n", "absent.txt"),
        ("photo.png words.txt", 2, "Error: could not open input file\n", "damaged"),
        ("photo.png", 2, "Error: could not open input file\n", "damaged"),
        ("blank.png", 3, "Error: malformed grid file\n", "no grid"),
        ("grid.txt", 1, USAGE, "--bundled"),
        ("bare.txt long.txt", 3, "Error: malformed grid file\n", "bare.txt: Line 1"),
        ("grid.txt long.txt", 4, "Error: malformed words file\n", "long.txt: Line 2"),
        ("grid.txt words.txt --seconds 0", 5, "", "too long"),
    ],
)
@pytest.mark.pictures
def test_the_lowest_error_wins_and_writes_nothing(arguments, status, line, cause):
    result = best(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, line)
    assert cause in result.stderr
    assert not list(Path().glob("best_*"))


def test_the_step_that_an_error_offers_works():
    assert "--lenient does without" in best("bare.txt", "long.txt").stderr
    result = best("bare.txt", "long.txt", "--lenient")
    assert result.stdout == best("grid.txt", "words.txt").stdout
    assert 'unplayable: "incomprehensibilities"' in result.stderr
    Path("whole.txt").write_text("My puzzle\n\nquiz\ntacx\n\ncat, qui")
    assert "Best word is qui with" in best("whole.txt", "--lenient").stdout


def test_json_with_the_bundled_list_in_another_mode_and_language():
    result = best("grid.txt", "--bundled", "--json", "--mode", "all", "--points", "french")
    data = json.loads(result.stdout)
    assert data["best"] == {"word": "quiz", "points": 20, "path": [[0, 0], [0, 1], [0, 2], [0, 3]]}
    assert {"word": "cat", "points": 5, "path": [[1, 2], [1, 1], [1, 0]]} in data["finds"]
    assert json.loads(best("bare.txt", "--bundled", "--json").stdout)["error"].endswith("grid file")


def test_output_is_a_name_or_a_folder_and_never_an_input():
    Path("out").mkdir()
    for output in "out", "named.txt":
        best("grid.txt", "words.txt", "--output", output)
    assert Path("out/best_grid.txt").read_text() == Path("named.txt").read_text()
    for option, name in ("--output", "words.txt"), ("--image", "words.txt"), ("--output", "no/x"):
        assert best("grid.txt", "words.txt", option, name).exit_code == 5
    assert Path("words.txt").read_text() == "cat\nquiz\n"


def test_the_picture_marks_the_winner():
    best("grid.txt", "--bundled", "--image", "grid.png")
    with Image.open("grid.png") as picture:
        width, height = picture.size
        top, bottom = (
            {colour for _, colour in picture.crop((0, y, width, y + height // 2)).getcolors(9_999)}
            for y in (0, height // 2)
        )
    assert width > height
    assert {ImageColor.getrgb(tiles.FIRST), ImageColor.getrgb(tiles.MARKED)} <= top - bottom


def test_the_picture_marks_each_word_of_a_short_list_in_its_own_colour():
    best("grid.txt", "words.txt", "--mode", "all", "--image", "grid.png")
    with Image.open("grid.png") as picture:
        width, height = picture.size
        top, bottom = (
            {colour for _, colour in picture.crop((0, y, width, y + height // 2)).getcolors(99_999)}
            for y in (0, height // 2)
        )
    assert word_colour(0) in top - bottom and word_colour(1) in bottom - top


def test_by_length_the_longest_word_wins():
    Path("grid.txt").write_text("2 5\nquizx\nstare\n")
    data = json.loads(best("grid.txt", "--bundled", "--json", "--points", "length").stdout)
    assert (data["best"]["word"], data["best"]["points"]) == ("stare", 5)
    assert (data["points"], data["language"]) == ("length", "english")


def test_a_game_needs_no_size_line_and_json_has_its_ranking_and_bonuses():
    Path("board.txt").write_text("c(2x) a t\nx y(3L) z\nk k k")
    Path("words.txt").write_text("cat\ncay\ncot\n")
    arguments = "board.txt", "words.txt", "--game", "spellcast", "--swaps", "1"
    data = json.loads(best(*arguments, "--json").stdout)
    assert data["bonuses"] == [[0, 0, "dw"], [1, 1, "tl"]]
    assert [(each["word"], each["points"], each["swaps"]) for each in data["ranking"]] == [
        ("cay", 36, []),
        ("cat", 24, [[1, 1]]),
        ("cot", 20, [[1, 1]]),
    ]
    assert "along 0,0 1,1 0,2 swapping 1,1\n" in best(*arguments, "--image", "page.png").stdout


@pytest.mark.pictures
def test_a_photo_needs_no_words_and_no_mode():
    photo = files("misfortune_data") / "examples/photo.jpg"
    result = best(photo, "--json", "--image", "marked.png")
    data = json.loads(result.stdout)
    assert (data["mode"], data["best"]["word"], data["words"]) == ("all", "jinx", 8)
    assert (data["doubts"], data["not_found"]) == ([], [])
    assert "C L O V E R T P M" in result.stderr
    assert "Best word is jinx" in Path("best_photo.txt").read_text()
    with Image.open("marked.png") as marked:
        assert marked.format == "PNG" and marked.height > marked.width
    assert json.loads(best(photo, "words.txt", "--json").stdout)["not_found"] == ["cat", "quiz"]
    assert json.loads(best(photo, "--bundled", "--json").stdout)["words"] > 100_000


def test_alt_text_has_the_letters_while_they_fit():
    assert tiles.alt_text(Grid.of(["at", "xy"]), ((0, 0), (0, 1))) == (
        "A 2 x 2 grid of letter tiles. AT is marked, from row 1, column 1 to row 1, column 2. "
        "The rows are: A T; X Y."
    )
    assert tiles.alt_text(Grid.of(["a" * 100] * 100)) == "A 100 x 100 grid of letter tiles."


@needs_samples
@pytest.mark.parametrize(
    ("grid", "words", "run", "status"),
    [
        ("tiny_grid", "small_words", "tiny_small", 0),
        ("small_grid", "small_words", "small_small", 0),
        ("large_grid", "clean_large_words", "large_clean", 0),
        ("small_grid", "large_words", "small_large", 4),
        ("small_words", "small_words", "words_grid", 3),
    ],
)
def test_the_formats_own_examples_match_to_the_byte(grid, words, run, status):
    folder = SAMPLES / "best-word"
    result = best(folder / f"{grid}.txt", folder / f"{words}.txt")
    assert result.exit_code == status
    assert result.stdout_bytes == (folder / f"run_{run}.txt").read_bytes()
    written = [path.read_bytes() for path in Path().glob("best_*")]
    assert written == ([] if status else [(folder / f"best_{grid}.txt").read_bytes()])


def test_a_phrase_that_is_not_found_is_named_as_it_is_spelt():
    Path("phrases.txt").write_text("sea lion\nx-ray\nzebra\n")
    Path("cat.txt").write_text("1 3\ncat\n")
    assert "Not found: sea lion, x-ray, zebra" in best("cat.txt", "phrases.txt").stderr
