import contextlib
import random
import struct
import zlib

import pytest
from PIL import Image, ImageDraw

from misfortune_bot.locales import Refusal
from misfortune_bot.media.pictures.opening import open_picture
from tests.media.puzzles import Puzzle
from tests.refusals import refused

FORMATS = ["PNG", "JPEG", "WEBP"]
FRACTAL = Puzzle(Image.effect_mandelbrot((120, 90), (-2, -1, 1, 1), 50))


@pytest.mark.parametrize("content", [b"", b"4\n4\ncats\n", b"%PDF-1.7", FRACTAL.file("BMP")])
def test_another_kind_of_file_is_refused(content):
    with refused("no picture that I can open"):
        open_picture(content)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_cut_off_file_is_refused(kind, share):
    content = FRACTAL.file(kind)
    with refused("cut off or damaged"):
        open_picture(content[: int(len(content) * share)])


@pytest.mark.parametrize("kind", FORMATS)
def test_a_corrupt_file_opens_or_is_refused(kind):
    rng, exif = random.Random(0), Image.Exif()
    exif[274] = 6
    whole = FRACTAL.file(kind, exif=exif)
    for _ in range(200):
        content = bytearray(whole)
        content[rng.choice([rng.randrange(100), -rng.randrange(40)])] = rng.randrange(256)
        with contextlib.suppress(Refusal):
            assert open_picture(bytes(content)).mode == "RGB"


@pytest.mark.parametrize("side", [7_072, 12_000, 60_000])
def test_over_50_megapixels_is_refused_from_the_header(side):
    content = FRACTAL.file()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    with refused("50 megapixels"):
        open_picture(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


@pytest.mark.parametrize(
    ("mode", "paper", "ink", "kind"),
    [
        ("1", 1, 0, "PNG"),
        ("I;16", 65_535, 2_000, "PNG"),
        ("P", "white", "black", "PNG"),
        ("LA", (0, 0), (0, 255), "PNG"),
        ("RGBA", (0, 0, 0, 0), "black", "WEBP"),
        ("CMYK", (0, 0, 0, 0), (0, 0, 0, 255), "JPEG"),
    ],
)
def test_every_mode_opens_as_it_looks_on_white(mode, paper, ink, kind):
    image = Image.new(mode, (2_500, 300), paper)
    ImageDraw.Draw(image).rectangle((0, 0, 1_250, 150), ink)
    picture = open_picture(Puzzle(image).file(kind))
    assert picture.size == (2_000, 240)
    assert max(picture.getpixel((900, 110))) < 20
    assert min(picture.getpixel((900, 130))) > 240
