import io

import pytest
from PIL import ExifTags, Image

from misfortune_bot.media.drawing import DOUBT, encoded, mark_picture, word_colour
from misfortune_bot.media.pictures.opening import open_picture
from tests.media.puzzles import Puzzle

BLANK = Puzzle(Image.new("RGB", (400, 400), "white"))
PLACES = {
    (row, column): [((column + x) / 4, (row + y) / 4) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]]
    for row in range(4)
    for column in range(4)
}


def test_each_word_has_its_colour_and_each_doubt_its_box():
    paths = [((0, 0), (0, 1), (0, 2)), ((3, 0),)]
    marked = mark_picture(BLANK.image, PLACES, paths, [(2, 3)])

    def at(row, column):
        return marked.getpixel([round((each + 0.5) * marked.width / 4) for each in (column, row)])

    def tint(index):
        return pytest.approx([0.69 * 255 + 0.31 * level for level in word_colour(index)], abs=4)

    assert at(0, 0) == at(0, 2) == tint(0)
    assert at(3, 0) == tint(1) != at(0, 0)
    assert at(2, 2.5) == pytest.approx(DOUBT, abs=6)
    assert at(2, 3) == at(2, 1) == (255, 255, 255)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_answer_is_turned_and_carries_no_metadata(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "secret"
    secrets = dict.fromkeys(["comment", "xmp", "icc_profile"], b"secret")
    content = Puzzle(Image.new("RGB", (400, 200))).file(kind, exif=exif, **secrets)
    answer = encoded(mark_picture(open_picture(content), PLACES, [], []), "JPEG")
    marked = Image.open(io.BytesIO(answer))
    assert b"secret" in content
    assert b"secret" not in answer + encoded(
        mark_picture(open_picture(content), PLACES, [], []), "PNG"
    )
    assert marked.height == 2 * marked.width
    assert all(key.startswith("jfif") for key in marked.info)
