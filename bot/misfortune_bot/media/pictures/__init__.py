"""Reads a puzzle from a picture, and marks the answer on it.

`reader` needs the `pictures` extra and takes a while to load. `opening` and `marking` need only
Pillow, so this file imports none of them.
"""

import os
import re

# ONNX Runtime reports its use to Microsoft, unless it finds this set when it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)


def is_picture(content: bytes) -> bool:
    """Says whether the file starts as a PNG, a JPEG or a WebP does."""
    return SIGNATURE.match(content) is not None
