"""Reads a puzzle from a picture.

`reader` needs the `pictures` extra and is slow to load, so it is imported for the first picture.
"""

import os

from misfortune.budget import Budget
from misfortune.grids.classic import UNREADABLE, FormatError
from misfortune.grids.grid import Grid
from misfortune.grids.solution import Reading
from misfortune.reading.inputs import Input
from misfortune_bot.locales import Refusal, _

# ONNX Runtime reports its use to Microsoft, unless it finds this set when it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def look(picture: Input, letters: Grid | None, with_words: bool, budget: Budget) -> Reading:
    """Reads a picture, and its printed words if asked. Letters that are given replace its own."""
    from misfortune_bot.media.pictures.opening import open_picture

    try:
        image = open_picture(picture.data)  # A bad file is refused before the reader is loaded.
        from misfortune_bot.media.pictures.reader import read_picture

        return read_picture(image, budget, with_words, letters)._replace(name=picture.name)
    except ModuleNotFoundError:
        cause = _(
            "I cannot read pictures until my host installs the pictures extra: "
            'pip install -c constraints.txt -e ".[pictures]". Until then, type the letters.'
        )
        raise FormatError(UNREADABLE, Refusal(cause), picture.name) from None
    except Refusal as error:
        raise FormatError(UNREADABLE, error, picture.name) from None
