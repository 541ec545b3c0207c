"""Turns a file's bytes into pixels of a size that is quick to work on."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ExifTags, Image, ImageOps

from misfortune.grids.pictured import DamagedPicture, NotAPicture, PictureTooLarge
from misfortune_bot.media.pictures import is_picture

MAX_MEGAPIXELS = 50
MAX_SIDE = 2000
BAND = 64  # rows of the shrunken picture that are made at a time


def check_header(content: bytes) -> None:
    """Refuses what can be refused without decoding it."""
    with _opened(content):
        pass


def open_picture(content: bytes) -> Image.Image:
    """Returns the picture in RGB, turned as its EXIF says, and with none of its metadata."""
    with _opened(content) as source:
        return _decode(source)


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    if not is_picture(content):
        raise NotAPicture
    try:
        # Pillow warns of sizes that are refused here, and of EXIF that it passes over.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"]) as source,
        ):
            if source.width * source.height > MAX_MEGAPIXELS * 1_000_000:
                raise PictureTooLarge(MAX_MEGAPIXELS)
            yield source
    except Image.DecompressionBombError:
        raise PictureTooLarge(MAX_MEGAPIXELS) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise DamagedPicture from error


def _decode(source: Image.Image) -> Image.Image:
    scale = min(MAX_SIDE / max(source.size), 1)
    size = math.ceil(source.width * scale), math.ceil(source.height * scale)
    source.draft(None, size)  # A JPEG can be decoded straight to a smaller size.
    picture = _shrink(source, size)
    turn = source.getexif().get(ExifTags.Base.Orientation, 1)
    picture.getexif()[ExifTags.Base.Orientation] = turn
    return ImageOps.exif_transpose(picture)


def _shrink(source: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Lays the picture on white, a band at a time, so that no second full-size copy is made."""
    picture = Image.new("RGB", size, "white")
    ratio = source.height / picture.height
    for top in range(0, picture.height, BAND):
        bottom = min(top + BAND, picture.height)
        band = source.crop((0, round(top * ratio), source.width, round(bottom * ratio)))
        if band.mode == "I;16":
            band = band.point(lambda level: level / 256)  # `convert` would clip it to white.
        band = band.convert("RGBA" if source.has_transparency_data else "RGB")
        band = band.resize((picture.width, bottom - top), Image.Resampling.HAMMING)
        picture.paste(band, (0, top), band if band.mode == "RGBA" else None)
    return picture
