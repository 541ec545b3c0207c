"""Turns a file's bytes into pixels of a size that is quick to work on."""

import ctypes
import io
import math
import sys
import warnings

from PIL import ExifTags, Image, ImageOps
from PIL.JpegImagePlugin import get_sampling

from misfortune.reading.grid import NoGrid
from misfortune.reading.inputs import PICTURE
from misfortune_bot.locales import N_, Refusal, _

FORMATS = "PNG", "JPEG", "WEBP", "GIF", "AVIF"
MAX_MEGAPIXELS = 50
# These cannot be decoded in less than their whole size, at more than the 4 bytes a pixel of a PNG.
MAX_SCANNED_MEGAPIXELS = 32  # a JPEG in several scans, with finer colour than 4:2:0
MAX_COSTLY_MEGAPIXELS = 13  # a WebP, an AVIF, or a JPEG in CMYK
PARTIAL_SCAN = b"\xff\xda\x00\x08\x01"  # starts a scan of just one of a JPEG's channels
LONGEST = 65_535  # pixels; a longer picture shrinks to a sliver, and its rows alone fill memory
MAX_SIDE = 2000
BAND = 1_000_000  # pixels that are converted at a time


def open_picture(content: bytes) -> Image.Image:
    """Returns the picture in RGB, turned as its EXIF says, and with none of its metadata."""
    if not PICTURE.match(content):
        raise Refusal(
            _("Whatever its name says, that is no picture that I can open. Try a screenshot of it.")
        )
    try:
        # Pillow warns of sizes that are refused here, and of EXIF that it passes over.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=FORMATS) as source,
        ):
            if source.width * source.height > (limit := _megapixel_limit(source, content)) * 10**6:
                raise _too_large(limit)
            if max(source.size) > LONGEST:
                raise NoGrid
            _release_memory()
            return _decode(source)
    except Image.DecompressionBombError:
        raise _too_large(MAX_MEGAPIXELS) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(_("That picture is cut off or damaged. Save or send it again.")) from error


def _too_large(megapixels: int) -> Refusal:
    limit = N_("That picture is over the limit of {megapixels} megapixels. Try a screenshot of it.")
    return Refusal(_(limit, megapixels=megapixels))


def _megapixel_limit(source: Image.Image, content: bytes) -> int:
    if source.format in ("WEBP", "AVIF") or source.mode == "CMYK":
        return MAX_COSTLY_MEGAPIXELS
    if source.format in ("JPEG", "MPO") and source.mode == "RGB" and PARTIAL_SCAN in content:
        return MAX_MEGAPIXELS if get_sampling(source) == 2 else MAX_SCANNED_MEGAPIXELS
    return MAX_MEGAPIXELS


def _release_memory() -> None:
    """Makes glibc hand back what earlier pictures freed, which is in pieces too small to reuse."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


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
    rows = math.ceil(BAND / (source.width * ratio))
    for top in range(0, picture.height, rows):
        bottom = min(top + rows, picture.height)
        band = source.crop((0, round(top * ratio), source.width, round(bottom * ratio)))
        if band.mode == "I;16":
            band = band.point(lambda level: level / 256)  # `convert` would clip it to white.
        band = band.convert("RGBA" if source.has_transparency_data else "RGB")
        band = band.resize((picture.width, bottom - top), Image.Resampling.HAMMING)
        picture.paste(band, (0, top), band if band.mode == "RGBA" else None)
    return picture
