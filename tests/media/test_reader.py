"""Pictures are drawn in the shipped font and in Pillow's, which the model was not trained on."""

import io
import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont

from misfortune.budget import Budget, OutOfTime
from misfortune.grids.grid import BADGES, BadSize, Grid
from misfortune.reading.grid import NoGrid
from misfortune_bot.media.pictures.glyphs import read_cells
from misfortune_bot.media.pictures.opening import open_picture
from misfortune_bot.media.pictures.reader import read_picture
from misfortune_data.font import FONT
from tests.media.puzzles import Puzzle, app, drawn, worksheet
from tests.sent import puzzle as typed

SAMPLES = os.environ.get("MISFORTUNE_SAMPLES")


def read(content, with_words=False):
    return read_picture(open_picture(content), Budget(), with_words)


def printed(content):
    found = read(content, with_words=True).words
    return sorted(found.spellings.values()) if found else []


def ruled(rows, step=70):
    image = Image.new("RGB", (step * (len(rows[0]) + 2), step * (len(rows) + 2)), "white")
    draw, face = ImageDraw.Draw(image), ImageFont.truetype(FONT, step * 0.55)
    for (row, column), text in Grid.of(rows).cells().items():
        x, y = (column + 1) * step, (row + 1) * step
        draw.rectangle((x, y, x + step, y + step), outline="grey")
        draw.text((x + step / 2, y + step / 2), text, "black", face, anchor="mm")
    return Puzzle(image)


@pytest.fixture(scope="module")
def fonts(tmp_path_factory):
    """Debian's fonts-liberation2 adds a serif, a sans and a typewriter, where it is installed."""
    pillows = tmp_path_factory.mktemp("fonts") / "default.ttf"
    pillows.write_bytes(ImageFont.load_default(10).font_bytes)
    return [FONT, pillows, *sorted(Path("/usr/share/fonts").rglob("Liberation*-Regular.ttf"))]


@pytest.mark.parametrize(
    ("seed", "kind"),
    [*enumerate(["worksheet", "photo of an app", "typed", "holes", "lit tiles", "app", "typed"])],
)
def test_a_drawn_grid_is_read(seed, kind, fonts):
    puzzle, content = drawn(kind, seed % 5, [fonts[seed % len(fonts)]])
    assert read(content).grid.rows == Grid.of(puzzle.rows).rows


@pytest.mark.parametrize("kind", ["badges", "path", "mixed board"])
@pytest.mark.parametrize("seed", range(2))
def test_a_board_is_read_with_its_badges_and_any_slip_is_marked(kind, seed):
    puzzle, content = drawn(kind, seed, [FONT])
    reading, known = read(content, with_words=True), Grid.of(puzzle.rows)
    assert reading.grid.size == known.size and not reading.words and len(reading.doubts) < 8
    for cell in known.cells().keys() - set(reading.doubts):
        assert reading.grid.spell((cell,)) == known.spell((cell,))
        assert BADGES.get(reading.grid.badges.get(cell)) == BADGES.get(puzzle.badges.get(cell))


def test_a_printed_word_that_is_not_in_the_grid_is_on_its_list():
    puzzle, content = drawn("absent words", 0, [FONT])
    assert {*printed(content)} == {*puzzle.words} != {*puzzle.paths}


@pytest.mark.parametrize("kind", ["GIF", "AVIF"])
def test_the_formats_that_discord_delivers_are_read(kind):
    assert read(ruled(["BRAG", "JERK", "FLOP"]).file(kind)).grid.rows[0] == tuple("brag")


@pytest.mark.parametrize(("side", "error"), [(130, BadSize), (100, NoGrid)])
def test_a_lattice_of_rings_is_refused_with_few_of_its_cells_read(side, error, monkeypatch):
    image, step, cells = Image.new("L", (2000, 2000), 255), 1980 / side, []
    for place in np.ndindex(side, side):
        ImageDraw.Draw(image).circle(
            tuple(10 + (np.array(place) + 0.5) * step), step * 0.3, None, 0, 2
        )

    def counted(grey, layout, budget):
        cells.append(layout.inked.size)
        return read_cells(grey, layout, budget)

    monkeypatch.setattr("misfortune_bot.media.pictures.finding.read_cells", counted)
    with pytest.raises(error):
        read(Puzzle(image).file())
    assert sum(cells) < 3000


@pytest.mark.parametrize(("seed", "kind"), [*enumerate(["no grid"] * 4 + ["photo of no grid"])])
def test_no_grid_is_found_where_there_is_none(kind, seed):
    with pytest.raises(NoGrid):
        read(drawn(kind, seed, [FONT])[1])


@pytest.mark.parametrize(
    ("size", "words"),
    [
        (44, "dowds downplay nannies waddled quantile appalto bountied openness angary"),
        (30, "unwoven quantile bubales manatees waggled oogonial whoofed unmeshes babbler"),
    ],
)
def test_a_list_whose_letters_happen_to_line_up_is_no_grid(size, words):
    image, face = Image.new("RGB", (1000, 600), "white"), ImageFont.load_default(size)
    ImageDraw.Draw(image).text((40, 60), words.replace(" ", "\n"), "black", face, spacing=14)
    with pytest.raises(NoGrid):
        read(Puzzle(image).file())


@pytest.mark.parametrize(("gaps", "radius"), [(85, 95), (100, 8)])
def test_faint_gaps_between_large_tiles_are_not_taken_for_letters(gaps, radius):
    grid = Grid.of(["prlv", "irnb", "rehs", "tmis"])
    image = Image.new("L", (900, 1900), gaps)
    draw, face = ImageDraw.Draw(image), ImageFont.truetype(FONT, 80)
    for (row, column), letter in grid.cells().items():
        x, y = 135 + 210 * column, 700 + 210 * row
        draw.rounded_rectangle((x - 95, y - 95, x + 95, y + 95), radius, 38)
        draw.text((x, y), letter.upper(), 235, face, anchor="mm")
    assert read(Puzzle(image).file()).grid == grid


@pytest.mark.parametrize("size", [(1, 1), (1, 9000), (9000, 2), (600, 600)])
def test_noise_of_any_shape_is_no_grid(size):
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=size, dtype=np.uint8))
    with pytest.raises(NoGrid):
        read(Puzzle(noise).file())


def test_the_printed_words_are_read_from_a_photo():
    puzzle, content = drawn("photo of a worksheet", 0, [FONT])
    assert printed(content) == sorted(puzzle.words)


def test_an_apps_captions_are_no_list():
    assert printed(drawn("app", 0, [FONT])[1]) == []


def test_accents_and_tiles_of_two_letters_are_read():
    rows = [["Qu", "Ñ", "A", "É"], "IÜTO", ["S", "TH", "Ç", "L"]]
    assert read(ruled(rows).file()).grid == Grid.of([map(str.lower, row) for row in rows])


@pytest.mark.parametrize("stranger", ["Ж", " "])
def test_a_cell_that_is_no_letter_is_doubtful(stranger):
    assert read(ruled(["WORD", f"G{stranger}ME", "PLAY", "TIKS"]).file()).doubts == ((1, 1),)


def test_a_blotted_letter_is_doubtful_until_a_printed_word_settles_it():
    puzzle = worksheet(random.Random(3), FONT)
    word = max(puzzle.words, key=len)
    cell = puzzle.paths[word][2]
    ImageDraw.Draw(puzzle.image).circle(puzzle.centres[cell], 26, "grey")
    assert cell in read(puzzle.file()).doubts
    reading = read(puzzle.file(), with_words=True)
    assert reading.grid == Grid.of(puzzle.rows)
    assert cell not in reading.doubts


@pytest.mark.parametrize("turns", [2, 3])
def test_cells_are_placed_whichever_way_up_the_picture_is(turns):
    puzzle = app(random.Random(1), FONT)
    reading = read(Puzzle(puzzle.image.rotate(90 * turns, expand=True)).file())
    assert reading.grid.rows == Grid.of(puzzle.rows).rows
    for cell, centre in puzzle.centres.items():
        x, y = np.divide(centre, puzzle.image.size)
        for _ in range(turns):
            x, y = y, 1 - x
        assert np.mean(reading.places[cell], axis=0) == pytest.approx((x, y), abs=0.02)


def test_a_mirrored_photo_is_read_as_its_exif_says():
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 5
    image = ruled(["BRAG", "JERK", "FLOP"]).image.transpose(Image.Transpose.TRANSPOSE)
    image.save(file, "JPEG", exif=exif)
    assert read(file.getvalue()).grid == Grid.of(["brag", "jerk", "flop"])


def test_reading_stops_when_the_budget_is_spent():
    with pytest.raises(OutOfTime):
        read_picture(ruled(["BRAG", "JERK", "FLOP"]).image, Budget(0))


@pytest.mark.skipif(not SAMPLES, reason="MISFORTUNE_SAMPLES is not set")
def test_other_peoples_pictures_are_read():
    folder = Path(SAMPLES, "pictures")
    for name, answer in json.loads((folder / "answers.json").read_bytes()).items():
        if answer["grid"]:
            grid = read((folder / name).read_bytes()).grid
            assert grid.rows == Grid.of(map(str.split, answer["grid"])).rows, name
        else:
            with pytest.raises(NoGrid):
                read((folder / name).read_bytes())


@pytest.mark.skipif(not SAMPLES, reason="MISFORTUNE_SAMPLES is not set")
def test_other_peoples_boards_are_read_but_for_one_that_marks_its_slip():
    folder, right = Path(SAMPLES, "boards"), 0
    for name, answer in json.loads((folder / "answers.json").read_bytes()).items():
        reading, known = read((folder / name).read_bytes(), True), typed(answer["board"]).grid
        right += reading.grid == known
        assert reading.grid.with_letters({c: known.spell((c,)) for c in reading.doubts}) == known
        assert not reading.words
    assert right >= 7
