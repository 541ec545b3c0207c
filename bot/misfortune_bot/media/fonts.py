"""The font that pictures are lettered in."""

from functools import lru_cache

from PIL import ImageFont

from misfortune_data.font import FONT


@lru_cache(maxsize=32)
def sized(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


def fitted(text: str, size: float, width: float) -> ImageFont.FreeTypeFont:
    """Returns the font at that size, or as much smaller as the text needs to fit the width."""
    return sized(int(size * min(1, width / max(sized(size).getlength(text), 1))))
